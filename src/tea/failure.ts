import {
  again,
  AxiError,
  type ErrorCode,
  fixWith,
  type Hint,
  interrupted,
  isRecord,
  type Login,
  note,
  type Reply,
  shellWord,
  slot,
  textOf,
  unlessThrown,
} from "../core/mod.ts";
import { INSTALL_TEA } from "./install.ts";
import type { Exit } from "./runner.ts";

function renewLogin({ name, url }: Login): Hint[] {
  const add = ["logins", "add", "--name", slot("new-name"), "--url", url, "--token", slot("token")];
  return [
    fixWith("tea", add),
    note(`Make a token at ${url}/user/settings/applications, then delete the login ${name}`),
  ];
}

/** `tea api` would ask as nobody, and get only what is public. */
export function lacksToken(login: Login): AxiError {
  const message = `The login ${login.name} has an ssh key and no token, which tea api needs`;
  return new AxiError("AUTH_REQUIRED", message, renewLogin(login));
}

function shortened(text: string): string {
  const line = text.trim().replace(/\s+/g, " ");
  return line.length > 300 ? `${line.slice(0, 300)}...` : line;
}

export function withoutColours(text: string): string {
  return text.replace(/\x1b\[[\d;]*m/gu, "");
}

/** A tea that runs Git quotes the command, and with it the token in Base64. */
const GIT_CREDENTIAL = /-c http\.extraHeader=Authorization: \S+ \S+ /gi;

/** tea's complaint, or Git's, without colours and without the URL, which may hold a whole body. */
export function teaSaid({ stderr, code }: Exit): string {
  const lines = withoutColours(stderr).replace(GIT_CREDENTIAL, "").trim().split("\n");
  const line = lines.findLast((text) => /^(Error|fatal|panic):/.test(text)) ?? lines.at(-1) ?? "";
  const said = line.replace(/^Error: (request failed: )?/, "").replace(/\w+ "https?:[^"]*": /, "");
  return shortened(said) || `tea exited with code ${code}`;
}

const UNREACHED =
  /dial tcp|proxyconnect|TLS handshake timeout|x509:|tls: (failed to verify|first record)|HTTP response to HTTPS/;

/** Whether a connection was never made. A `Get` in a write's error is a redirect that it got. */
export function neverConnected(exit: Exit, method: string): boolean {
  const attempted = /(\w+) "https?:/.exec(exit.stderr)?.[1].toUpperCase();
  return exit.stopped === "unsent" || (attempted === method && UNREACHED.test(teaSaid(exit)));
}

/** The error where tea gave up before it made any request, if that is what happened. */
export function teaRefusal(exit: Exit, login: Login): AxiError | undefined {
  if (exit.stopped || /request failed|^HTTP\//m.test(exit.stderr)) return undefined;
  const said = teaSaid(exit);
  if (/No help topic for 'api'|flag provided but not defined/.test(exit.stderr)) {
    return new AxiError(
      "TEA_TOO_OLD",
      "This tea has no `api` command, which came with tea 0.12",
      INSTALL_TEA,
    );
  }
  // Some teas ask Git about the working folder before any request.
  if (/^git rev-parse\b/.test(said)) {
    return new AxiError("UNKNOWN", `tea could not run Git: ${said}`, [], { said });
  }
  if (/login|keyring|credential|token|config/i.test(said)) {
    const message = `tea cannot use the login ${login.name}: ${said}`;
    return new AxiError("AUTH_REQUIRED", message, renewLogin(login), { said });
  }
  return undefined;
}

/** A current tea waits two minutes for a reply to begin, whatever `--timeout` allows. */
export function gaveUpWaiting({ stderr }: Exit): boolean {
  return stderr.includes("timeout awaiting response headers");
}

/** The error for a request that got no whole answer. */
export function noAnswer(exit: Exit, login: Login): AxiError {
  const { host } = new URL(login.url);
  if (exit.stopped === "signal") return interrupted();
  if (exit.stopped) {
    const said = `${host} did not answer within ${exit.seconds} s`;
    return new AxiError("TIMEOUT", said, [note("Try again, or allow longer with --timeout")], {
      said,
    });
  }
  const said = teaSaid(exit);
  if (gaveUpWaiting(exit)) {
    return new AxiError("TIMEOUT", `tea gave up waiting for ${host}`, [note("Try again")], {
      said,
    });
  }
  return new AxiError("NETWORK_ERROR", `No usable answer from ${host}: ${said}`, [], { said });
}

export function hasType({ headers }: Reply, type: string): boolean {
  return headers.get("content-type")?.toLowerCase().includes(type) ?? false;
}

export function signInPage(login: Login): AxiError {
  const said = `${login.url} answered with a web page in place of the API, such as a sign-in page`;
  return new AxiError("AUTH_REQUIRED", said, [
    note(`Check the URL of the login ${login.name}, and that /api/ is let past any sign-in proxy`),
  ], { said });
}

function serverSaid(reply: Reply): string {
  const text = textOf(reply.body.subarray(0, 16_384));
  if (!hasType(reply, "json")) return hasType(reply, "text/plain") ? shortened(text) : "";
  const json: unknown = unlessThrown(() => JSON.parse(text));
  const parts = isRecord(json) ? new Set([json.message, json.errors].flat()) : [];
  return shortened([...parts].filter((part) => part && typeof part === "string").join(": "));
}

/** Whether a gateway answered, in which case Gitea may or may not have been asked. */
export function fromGateway(status: number): boolean {
  return [502, 503, 504].includes(status) || status >= 520;
}

/** Whether the server has no such route, as opposed to no such thing. */
export function lacksRoute(reply: Reply): boolean {
  return (reply.status === 404 || reply.status === 405) && !hasType(reply, "json");
}

/** The contract's error for a reply whose status is no success. */
export function statusError(reply: Reply, login: Login): AxiError {
  const { status } = reply;
  const said = serverSaid(reply);
  const error = (code: ErrorCode, message: string, ...help: Hint[]): AxiError =>
    new AxiError(code, message, help, { status, said });
  const plain = `HTTP ${status}${said && `: ${said}`}`;

  // Gitea's words for a bad token may quote it.
  if (status === 401 || status === 407 || (status === 403 && /signed in/i.test(said))) {
    if (login.usesKeyring && status !== 407) return keyringError(login);
    return error(
      "AUTH_REQUIRED",
      `The token of login ${login.name} was rejected`,
      ...renewLogin(login),
    );
  }
  const scope = /required scope\(s\)(?:, required=|: )\[([^\]]+)\]/.exec(said)?.[1];
  if (status === 403 && scope) {
    const message = `The token of login ${login.name} lacks the scope ${scope}`;
    return error("FORBIDDEN", message, ...renewLogin(login));
  }
  // Gitea answers 422 to one who may not change a PR's reviewers.
  if (status === 403 || status === 423 || said.startsWith("Doer can't")) {
    return error("FORBIDDEN", `Insufficient permissions for this action${said && `: ${said}`}`);
  }
  if (status === 404) return error("NOT_FOUND", said || "Not found");
  if (
    [405, 409, 412].includes(status) ||
    (status < 500 && /already (exists|been added|changed)/i.test(said))
  ) {
    return error("CONFLICT", said || plain);
  }
  if (status === 400 || status === 422) return error("VALIDATION_ERROR", said || plain);
  if (status === 413 || status === 414) {
    return error("VALIDATION_ERROR", `The request is too large for the server (${plain})`);
  }
  if (status === 429) {
    const wait = /^\d+$/.exec(reply.headers.get("retry-after") ?? "")?.[0];
    return error("RATE_LIMITED", "Rate limit exceeded", again([], wait ? `in ${wait} s` : "later"));
  }
  if (fromGateway(status)) {
    return error("NETWORK_ERROR", `A gateway answered for the server: ${plain}`);
  }
  return error("UNKNOWN", plain);
}

export function keyringError(login: Login): AxiError {
  const message =
    `tea has no valid token for the login ${login.name}: its keyring is locked or absent, or the token has expired`;
  return new AxiError("AUTH_REQUIRED", message, [
    ...renewLogin(login),
    note(`Or unlock the keyring, and run: tea logins oauth-refresh ${shellWord(login.name)}`),
  ], { status: 401, said: "" });
}

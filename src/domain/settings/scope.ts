import {
  checkNoRepo,
  type Client,
  type Context,
  type Endpoint,
  type Fields,
  fold,
  hint,
  invalid,
  type List,
  listing,
  note,
  type Param,
  type Plan,
  plan,
  quoted,
  required,
  single,
  unsupportedFlag,
  type Word,
  word,
} from "../../core/mod.ts";
import { settingEndpoint } from "../../gitea/actions/setting.ts";
import { removal } from "../../gitea/removal.ts";

// What secrets and variables have alike.

type Kind = "secret" | "variable";

/** The secrets or the variables of one repository or organisation. */
export interface Scope {
  kind: Kind;
  client: Client;
  /** All of them, or the one of that name. */
  endpoint(name?: string): Endpoint;
  /** The flags with which another command reaches this scope. */
  flags: Word[];
  /** The message for a list that is not there. */
  missing: string | undefined;
  /** Follows "not found". */
  place: string;
}

const INSTEAD = "Its secrets and variables are for all Actions of a repository, or of an --org";

/** A flag that is refused, except with the value that says how it is here anyway. */
function exceptFor(value: string, refused: Param<undefined>): Param<undefined> {
  return {
    ...refused,
    read: (values, source) => refused.read(values.filter((one) => fold(one) !== value), source),
  };
}

const unlimited = unsupportedFlag(
  word(""),
  "The server cannot keep an organisation's secret or variable from any of its repositories",
  INSTEAD,
);

export const scopeFlags = {
  org: word("An organisation's, not the repository's", { short: "o" }),
  env: unsupportedFlag(word("", { short: "e" }), "The server has no environments", INSTEAD),
  app: exceptFor(
    "actions",
    unsupportedFlag(
      word("", { short: "a" }),
      "The server has no Dependabot or Codespaces secrets, so --app can only be actions",
      INSTEAD,
    ),
  ),
  repos: unlimited,
  visibility: exceptFor("all", unlimited),
};

export function scopeOf(kind: Kind, org: string | undefined, context: Context): Scope {
  // gh's `--org acme -r acme/app` would write to every repository of acme.
  if (org && context.action !== "read") checkNoRepo(context, "--org for all of its repositories");
  return {
    kind,
    client: org ? context.api : context.repo,
    endpoint: (name) => settingEndpoint(kind, org, name),
    flags: org ? [`--org=${org}`] : [],
    missing: org && `Organisation ${quoted(org)} not found`,
    place: `in ${org ?? context.repo.fullName}`,
  };
}

/** A name in upper case, as Gitea stores it. `subject` is what the error calls it. */
export function checkedName(value: string, subject: string): string {
  if (/^[a-z_]\w{0,254}$/i.test(value.trim())) return value.trim().toUpperCase();
  throw invalid(
    `${subject} must be up to 255 letters, digits and _, and not start with a digit`,
    ...value.includes("=") ? [note("Pipe the value in, or give it with --body")] : [],
  );
}

/** A secret's name is not repeated in an error: it may be `KEY=value`. */
export function optionalName(kind: Kind): Param<string | undefined> {
  const read = (value: string): string =>
    checkedName(value, kind === "secret" ? "The name" : `The name ${quoted(value)}`);
  return single(`The ${kind}'s name`, { type: "string" }, { label: "name" }, read);
}

export function settingName(kind: Kind): Param<string> {
  return required(optionalName(kind));
}

/** Refuses the names that Gitea reserves, for which it says only "invalid name". */
export function checkUnreserved(name: string): void {
  const reserved = /^(GITEA_|GITHUB_|CI$)/.exec(name)?.[0];
  if (!reserved) return;
  const which = reserved === "CI" ? "the name CI" : `names that start with ${reserved}`;
  throw invalid(`The server reserves ${which}: choose another`);
}

/** A list's answer. `picks` are the columns that it shows by default. */
export async function listSettings<T>(
  { kind, client, endpoint, missing }: Scope,
  table: Fields<T>,
  picks: readonly string[],
  limit: number,
): Promise<List> {
  return listing(`${kind}s`, table, await client.list<T>(endpoint(), { limit, missing }), picks);
}

export function deleteSetting(scope: Scope, name: string): Plan {
  const { kind, client, endpoint } = scope;
  const list = [kind, "list", ...scope.flags];
  const check = hint(list, "to check");
  const remove = removal(client, endpoint(name), `delete the ${kind} ${name}`, check, {
    missing: `not found ${scope.place}`,
    help: [hint(list, "for the names")],
  });
  return plan([remove], () => ({ block: kind, data: { name, status: "deleted" } }));
}

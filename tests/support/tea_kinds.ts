import { savedUrl } from "../../src/core/mod.ts";
import { readConfig } from "../../src/tea/mod.ts";
import { GIT_COMMANDS } from "./tea_with_git.ts";

const NO_DATA_FLAG = "Incorrect Usage: flag provided but not defined: -d\n";

function after(args, flag) {
  return args.filter((_, at) => args[at - 1] === flag);
}

export function isHelpProbe({ args }) {
  return args.join(" ") === "api --help";
}

function prints({ onStdout }, text) {
  onStdout(new TextEncoder().encode(text));
  return Promise.resolve({ code: 0, stderr: "" });
}

const fails = (said) => ({ code: 1, stderr: `Error: ${said}\n` });

/** Makes the installed tea pass for 0.12, which has no `api -d`. */
export function asOldTea(tea) {
  return (call) => {
    if (call.args[0] === "--version") return prints(call, "Version: 0.12.0\tgolang: 1.26.0\n");
    if (isHelpProbe(call)) return Promise.resolve({ code: 0, stderr: "" });
    return after(call.args, "-d").length
      ? Promise.resolve({ code: 1, stderr: NO_DATA_FLAG })
      : tea(call);
  };
}

/**
 * Stands in for a current tea, by its source. It sends `api -d` itself, runs Git for `clone` and
 * `pulls checkout`, and refuses a URL whose host is spelt otherwise than the login's. All else goes
 * to the real tea.
 */
export function asCurrentTea(tea, host, env) {
  return async (call) => {
    const { args, stdin, onStdout, signal } = call;
    if (isHelpProbe(call)) return prints(call, "--data string, -d string");
    if (args[0] === "--version") return prints(call, "Version: 0.16.0\tgolang: 1.26.0\n");
    const { logins, tokens } = readConfig(host);
    const at = logins.findIndex(({ name }) => args.includes(`--login=${name}`));
    const withGit = GIT_COMMANDS[args.slice(0, args.findIndex((one) => /^-/.test(one))).join(" ")];
    if (withGit) {
      const run = { ...call, env: { ...env, ...call.env }, logins, login: logins[at] };
      return await withGit({ ...run, token: tokens[at] })
        .then(() => ({ code: 0, stderr: "" }), ({ message }) => fails(message));
    }
    if (args[0] !== "api") return await tea(call);
    const [asked, own] = [args.at(-1), savedUrl(logins[at])]
      .map((link) => /^https?:\/\/(?:[^/]*@)?([^/]+)/.exec(link)?.[1]);
    if (asked && asked !== own) {
      return fails(`request failed: URL host "${asked}" does not match login host "${own}"`);
    }
    if (!after(args, "-d").length) return await tea(call);
    const [method] = after(args, "-X");
    const url = asked ? args.at(-1).replace(/\/\/[^/]*@/, "//") : logins[at].url + args.at(-1);
    const headers = new Headers({
      authorization: `token ${tokens[at]}`,
      "content-type": "application/json",
    });
    for (const header of after(args, "-H")) headers.set(...header.split(/: (.*)/, 2));
    const send = (to, init) => fetch(to, { headers, signal, redirect: "manual", ...init });
    try {
      let reply = await send(url, { method, body: stdin });
      if ([301, 302, 303].includes(reply.status)) {
        await reply.body?.cancel();
        reply = await send(new URL(reply.headers.get("location"), url), { redirect: "follow" });
      }
      onStdout(await reply.bytes());
      const head = [...reply.headers].map(([name, value]) => `${name}: ${value}\n`).join("");
      return { code: 0, stderr: `HTTP/1.1 ${reply.status} ${reply.statusText}\n${head}\n` };
    } catch {
      return { code: 1, stderr: `Error: request failed: ${method} "${url}": EOF\n` };
    }
  };
}

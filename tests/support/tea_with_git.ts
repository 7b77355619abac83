import { spawn } from "../../scripts/lib/shell.ts";
import { savedUrl } from "../../src/core/mod.ts";

// The two commands for which a current tea runs Git, with the Git commands that it runs, in its
// order, and its words for what it refuses.

function tools({ args, cwd, env, login, token }) {
  async function git(...words) {
    const { code, stdout, stderr } = await spawn(["git", ...words], { cwd, env });
    if (code) throw new Error(`git ${words.join(" ")}: ${stderr.trim()}`);
    return stdout.split("\n").filter(Boolean);
  }
  return {
    git,
    flag: (name) => args.find((word) => word.startsWith(`--${name}=`))?.replace(/^.*?=/, ""),
    signed: ["-c", `http.extraHeader=Authorization: Basic ${btoa(`${token}:`)}`],
    async ask(path) {
      const headers = { authorization: `token ${token}` };
      const reply = await fetch(`${login.url}/api/v1/repos/${path}`, { headers });
      const json = await reply.json();
      if (!reply.ok) throw new Error(json.message);
      return json;
    },
  };
}

/** The repository of a remote's URL, where that URL matches a login. */
function slugOf(url, logins) {
  const ssh = /^(?:ssh:\/\/)?(?:\w+@)?([^:/]+)(?::\d+\/|:(?!\/)|\/)(.*)/.exec(url);
  const path = /^https?:/.test(url)
    ? logins.some((login) => url.startsWith(savedUrl(login))) && url.split("/").slice(-2).join("/")
    : logins.some((login) => ssh?.[1] === (login.sshHost ?? new URL(login.url).host)) && ssh[2];
  return path ? path.replace(/\.git$/, "") : undefined;
}

const placeOf = (url) => url.replace(/^(\w+:\/\/)?([^/]*@)?|\.git$/g, "");

async function checkout(call) {
  const { git, flag, signed, ask } = tools(call);
  if (flag("repo")) throw new Error("local repository required: execute from a repo dir");
  const remotes = new Map();
  for (const name of await git("remote")) {
    remotes.set(name, await git("config", "--get-all", `remote.${name}.url`));
  }
  const slug = remotes.get(flag("remote")).map((url) => slugOf(url, call.logins)).find(Boolean);
  if (!slug) throw new Error("remote repository required: specify id via --repo");
  const { number, head, base } = await ask(`${slug}/pulls/${call.args.at(-1)}`);
  const isGone = head.ref === `refs/pull/${number}/head`;
  const { clone_url } = (isGone ? base : head).repo;
  let [remote] = [...remotes].find(([, urls]) => urls.map(placeOf).includes(placeOf(clone_url))) ??
    [];
  if (!remote) await git("remote", "add", remote = `pulls/${head.repo.owner.login}`, clone_url);
  const tracking = `${remote}/${isGone ? `pulls/${number}` : head.ref}`;
  await git(...signed, "fetch", remote, ...isGone ? [`${head.ref}:refs/remotes/${tracking}`] : []);
  const format = "--format=%(refname:lstrip=2)";
  let [branch] = await git("for-each-ref", format, `--points-at=${head.sha}`, "refs/heads");
  if (!branch && call.args.includes("--branch")) {
    await git("branch", "--track", branch = `pulls/${number}`, tracking);
  }
  await git("checkout", ...branch ? [branch] : ["--detach", `refs/remotes/${tracking}`]);
}

async function clone(call) {
  const { git, flag, signed, ask } = tools(call);
  const [slug, path] = call.args.slice(-2);
  const { clone_url, parent } = await ask(slug);
  await git(
    ...signed,
    "clone",
    ...flag("depth") ? ["--depth", flag("depth")] : [],
    clone_url,
    path,
  );
  if (!parent) return;
  const name = parent.default_branch;
  await git("-C", path, "remote", "add", "upstream", parent.clone_url);
  await git("-C", path, "config", `branch.${name}.remote`, "upstream");
  await git("-C", path, "config", `branch.${name}.merge`, `refs/heads/${name}`);
}

export const GIT_COMMANDS = { "pulls checkout": checkout, clone };

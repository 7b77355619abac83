import assert from "node:assert/strict";
import { faked } from "../support/fake.ts";

const CONFIG = "/home/me/.config/tea/config.yml";
const GIT = "/home/me/r/.git/config";

const config = (...logins) =>
  `logins:\n${logins.map((login) => `- ${JSON.stringify(login)}\n`).join("")}`;
const remotes = (urls) =>
  Object.entries(urls).map(([name, url]) => `[remote "${name}"]\n\turl = ${url}\n`).join("");

const work = { name: "work", url: "https://git.example.com", ssh_host: "ssh.example.com" };
const home = { name: "home", url: "http://nas.example.org:3000/git", default: true };

/** Where `issue view 1` goes: `login owner/name`, or the outcome if it goes nowhere. */
async function asked(flags, { logins = [work, home], origin = undefined, files = {}, ...rest }) {
  const places = new Set();
  const tea = ({ args }) => {
    places.add(
      `${args[1].slice("--login=".length)} ${args.at(-1).split("/").slice(4, 6).join("/")}`,
    );
    return Promise.resolve({ code: 0, stderr: "HTTP/1.1 403 Forbidden\n\n" });
  };
  const disk = { [CONFIG]: config(...logins), [GIT]: origin ? remotes({ origin }) : "", ...files };
  const outcome = await faked(`issue close ${flags}`, {}, { files: disk, tea, ...rest });
  return places.size ? [...places].join() : outcome;
}

Deno.test("every spelling of a remote finds its login", async () => {
  for (
    const [origin, place] of Object.entries({
      "https://git.example.com/o/r.git": "work o/r",
      "https://GIT.example.com:443/o/r/": "work o/r",
      "https://me:secret@git.example.com/o/r.js": "work o/r.js",
      "git@git.example.com:o/r.git": "work o/r",
      "git@ssh.example.com:/o/r": "work o/r",
      "ssh://git@git.example.com:2222/o/r.git": "work o/r",
      "git.example.com:o/r": "work o/r",
      "http://nas.example.org:3000/git/o/r.git": "home o/r",
      "git@nas.example.org:o/r.git": "home o/r",
    })
  ) assert.equal(await asked("1", { origin }), place, origin);
});

Deno.test("a checkout of another server is never asked of the default login", async () => {
  for (
    const origin of [
      "https://github.com/o/r.git",
      "https://me:secret@git.example.com:8443/o/r.git",
      "http://nas.example.org/git/o/r.git",
      "http://nas.example.org:3000/o/r.git",
      "https://git.example.com.evil.example/o/r",
      "git@work:o/r.git",
    ]
  ) {
    const outcome = (await asked("1", { origin })).fails("AUTH_REQUIRED", /^no login for /);
    const scheme = origin.startsWith("http:") ? "http" : "https";
    assert.ok(outcome.help[0].startsWith(`fix: tea logins add --url ${scheme}://`), origin);
    assert.doesNotMatch(outcome.stdout, /secret/);
  }
});

Deno.test("an ssh alias is found in ssh's config, or believed with --login", async () => {
  const origin = "git@work:o/r.git";
  const files = {
    "/home/me/.ssh/config":
      "Host other\r\n HostName x\r\nHost lab work\r\n  Hostname=git.example.com\r\n",
  };
  assert.equal(await asked("1", { origin, files }), "work o/r");
  assert.equal(await asked("1 -l home", { origin }), "home o/r");
});

Deno.test("insteadOf applies, from the repository, the user's config or an include", async () => {
  const rule =
    '[url "https://git.example.com/"]\n\tinsteadOf = forge:\n[url "https://x.example/"]\n\tinsteadOf = for\n';
  for (
    const files of [
      { [GIT]: remotes({ origin: "forge:o/r" }) + rule },
      { "/home/me/.gitconfig": rule },
      { "/home/me/.gitconfig": '[includeIf "gitdir:~/r/"]\npath = more\n', "/home/me/more": rule },
    ]
  ) assert.equal(await asked("1", { origin: "forge:o/r", files }), "work o/r");
});

Deno.test("--remote wins, then origin, then the only remote that has a login", async () => {
  const [fork, parent, foreign] = [
    "https://git.example.com/me/r",
    "https://git.example.com/up/r",
    "https://github.com/x/r",
  ];
  const among = (urls, flags = "") => asked(`1 ${flags}`, { files: { [GIT]: remotes(urls) } });
  assert.equal(await among({ upstream: parent, origin: fork }), "work me/r");
  assert.equal(await among({ upstream: parent, origin: fork }, "--remote upstream"), "work up/r");
  assert.equal(await among({ origin: foreign, mirror: fork }), "work me/r");
  (await among({ a: fork, b: parent })).fails("VALIDATION_ERROR", /a, b/);
  (await among({ origin: fork }, "--remote orign")).fails("VALIDATION_ERROR", /Unknown remote/);
  (await among({ origin: fork, hub: foreign }, "--remote hub")).fails(
    "AUTH_REQUIRED",
    "no login for github.com",
  );
});

Deno.test("a flag picks the login before a URL, a URL before the checkout, and the checkout before the default", async () => {
  const origin = "https://git.example.com/o/r";
  assert.equal(await asked("1 -r a/b", {}), "home a/b");
  assert.equal(await asked("1 -R=a/b", { origin }), "work a/b");
  assert.equal(await asked("1 -r a/b --hostname nas.example.org", { origin }), "home a/b");
  assert.equal(await asked("1 -r a/b --login HOME", { origin }), "home a/b");
  assert.equal(
    await asked("http://nas.example.org:3000/git/a/b/issues/1#issuecomment-2", { origin }),
    "home a/b",
  );
  assert.equal(await asked("1 -r git.example.com/a/b", {}), "work a/b");
  (await asked("1 -l home", { origin })).fails(
    "VALIDATION_ERROR",
    /this checkout is from git.example.com/,
  );
  (await asked("https://git.example.com/a/b/issues/1 -l home", {})).fails(
    "AUTH_REQUIRED",
    /the URL is on/,
  );
  (await asked("https://github.com/a/b/issues/1", {})).fails(
    "AUTH_REQUIRED",
    "no login for github.com",
  );
  (await asked("https://git.example.com/a/b/issues/1 -r c/d", {})).fails(
    "VALIDATION_ERROR",
    /one repository/,
  );
});

Deno.test("of two logins on one host the default wins, and without one both are listed", async () => {
  const [origin, bot] = ["https://git.example.com/o/r", { ...work, name: "bot" }];
  assert.equal(await asked("1", { origin, logins: [work, { ...bot, default: true }] }), "bot o/r");
  (await asked("1", { origin, logins: [work, bot, home] })).fails("AUTH_REQUIRED", /work, bot$/);
});

Deno.test("an ssh remote that fits two servers on one machine is not settled by the default", async () => {
  const logins = [{ name: "a", url: "http://box.example:3000", default: true }, {
    name: "b",
    url: "http://box.example:4000",
  }];
  (await asked("1", { origin: "git@box.example:o/r", logins })).fails("AUTH_REQUIRED", /a, b$/);
});

Deno.test("without a default login, tea is never run", async () => {
  const { stdout, spawns } = await asked("1 -r o/r", {
    logins: [{ name: "gitea.example.com", url: "https://gitea.example.com" }],
  });
  assert.equal(
    stdout,
    "error: no default login for gitea.example.com\ncode: AUTH_REQUIRED\nhelp[2]:\n" +
      "  fix: tea logins default gitea.example.com\n  Or pass --login gitea.example.com\n",
  );
  assert.deepEqual(spawns, []);
});

Deno.test("tea's config is found where each system keeps it", async () => {
  const env = { USERPROFILE: "C:\\Users\\me", LOCALAPPDATA: "C:\\Users\\me\\AppData\\Local" };
  for (
    const [path, machine] of [
      ["/home/me/Library/Application Support/tea/config.yml", { os: "darwin" }],
      ["C:\\Users\\me\\AppData\\Local/tea/config.yml", { os: "windows", env }],
      ["/xdg/tea/config.yml", { os: "darwin", env: { XDG_CONFIG_HOME: "/xdg" } }],
      ["/home/me/.tea/tea.yml", {}],
    ]
  ) {
    const files = { [CONFIG]: undefined, [path]: config(home) };
    assert.equal(await asked("1 -r a/b", { files, ...machine }), "home a/b", path);
  }
});

Deno.test("tea's config reads the same however an editor saved it", async () => {
  const text =
    "# mine\nlogins:\n  - name: 007\n    url: https://git.example.com/\n    default: True\n";
  const utf16 = new Uint8Array(
    Uint16Array.from(`\ufeff${text}`, (char) => char.charCodeAt(0)).buffer,
  );
  for (
    const saved of [
      text,
      `\ufeff${text}`,
      text.replaceAll("\n", "\r\n"),
      `---\n${text.trimEnd()}`,
      text.replaceAll("\n", " \n"),
      utf16,
    ]
  ) {
    assert.equal(await asked("1 -r a/b", { files: { [CONFIG]: saved } }), "007 a/b");
  }
});

Deno.test("a broken config is named by its line, without its content", async () => {
  const files = { [CONFIG]: "logins:\n- name: a\n  token: 0123456789abcdef0123\n url: [\n" };
  const outcome = (await asked("1 -r a/b", { files })).fails(
    "AUTH_REQUIRED",
    /not valid YAML at line 4/,
  );
  assert.doesNotMatch(outcome.stdout, /0123/);
  for (const empty of ["", "# nothing\n", "logins: []\n", undefined]) {
    (await asked("1 -r a/b", { files: { [CONFIG]: empty } })).fails(
      "AUTH_REQUIRED",
      "tea has no login",
    );
  }
});

Deno.test("a hint carries the -r and -l that the call needed, and no other", async () => {
  const files = { [CONFIG]: config(work, home) };
  const pull = { pull_request: {} };
  const fixOf = async (flags, cwd = "/home/me/r") =>
    (await faked(
      `issue close ${flags}`,
      { "GET issues/1": pull, "GET /repos/a/b/issues/1": pull },
      { files, cwd },
    )).help[0];
  assert.equal(await fixOf("1 -r o/r -l work"), "fix: tea-axi pr close 1");
  assert.equal(await fixOf("1 -r a/b"), "fix: tea-axi pr close 1 -r a/b");
  assert.equal(await fixOf("1 -r a/b -l home"), "fix: tea-axi pr close 1 -r a/b -l home");
  assert.equal(
    await fixOf("https://git.example.com/o/r/issues/1", "/"),
    "fix: tea-axi pr close 1 -r o/r -l work",
  );
});

Deno.test("gh-resolved comes after --remote and before origin, unless it marks another forge", async () => {
  const urls = {
    origin: "https://git.example.com/me/r",
    upstream: "https://git.example.com/up/r",
    hub: "https://github.com/x/r",
  };
  const marked = (name, value, flags = "") =>
    asked(`1 ${flags}`, {
      files: { [GIT]: `${remotes(urls)}[remote "${name}"]\ngh-resolved = ${value}\n` },
    });
  assert.equal(await marked("upstream", "base"), "work up/r");
  assert.equal(await marked("origin", "far/away"), "work far/away");
  assert.equal(await marked("upstream", "base", "--remote origin"), "work me/r");
  assert.equal(await marked("hub", "base"), "work me/r");
});

Deno.test("GH_REPO and GH_HOST give way to flags, and an error names them", async () => {
  const origin = "https://git.example.com/o/r";
  const withEnv = (env, flags = "") => asked(`1 ${flags}`, { origin, env });
  assert.equal(await withEnv({ GH_REPO: "a/b" }), "work a/b");
  assert.equal(await withEnv({ GH_REPO: "a/b", GH_HOST: "nas.example.org" }), "home a/b");
  assert.equal(await withEnv({ GH_REPO: "a/b" }, "-r c/d"), "work c/d");
  assert.equal(await withEnv({ GH_REPO: "a/b" }, "--remote origin"), "work o/r");
  assert.equal(await withEnv({ GH_HOST: "github.com" }, "-l work"), "work o/r");
  (await withEnv({ GH_HOST: "github.com" })).fails("AUTH_REQUIRED", /GH_HOST/);
  (await withEnv({ GH_HOST: "nas.example.org" })).fails("VALIDATION_ERROR", /GH_HOST/);
  (await withEnv({ GH_REPO: "github.com/a/b" })).fails("AUTH_REQUIRED", /GH_REPO/);
});

Deno.test("what stops Git stops only a call that needs the checkout", async () => {
  const files = { "/home/me/.gitconfig": "[include]\npath = .gitconfig\n" };
  for (
    const [machine, cause] of [[{ files }, /includes/], [{ env: { GIT_DIR: "/x" } }, /GIT_DIR/]]
  ) {
    (await asked("1", machine)).fails("VALIDATION_ERROR", cause);
    assert.equal(await asked("https://git.example.com/a/b/issues/1", machine), "work a/b");
  }
});

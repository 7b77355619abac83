import assert from "node:assert/strict";
import { OTHER_NOUNS, OTHER_PHRASES, TEA_ONLY } from "../../src/surfaces/other_words.ts";
import { follow } from "../../src/cli/dispatch.ts";
import { faked } from "../support/fake.ts";
import { parsed } from "./support.ts";

const MEANT = {
  "pulls": "pr list",
  "pulls 4": "pr view 4",
  "pulls ls --labels bug -o json": "pr list --label bug --json",
  "pulls --state closed -r o/r": "pr list --state closed -r o/r",
  "pulls m 4 --message Done": "pr merge 4 --body Done",
  "pulls approve 4 Thanks": "pr review 4 --approve --body Thanks",
  "issues ls": "issue list",
  "issues ls --keyword crash": "issue list --search crash",
  "issues c --title --labels --deadline 2027-02-01":
    "issue create --title --labels --due 2027-02-01",
  "i 7": "issue view 7",
  "isue lsit": "issue list",
  "Issue List": "issue list",
  "list issues": "issue list",
  "issue-list": "issue list",
  "'pr view' 4": "pr view 4",
  "issue 4 close": "issue close 4",
  "merge pr 4": "pr merge 4",
  "-l work issues": "issue list -l work",
  "pr co 4": "pr checkout 4",
  "pr files 4": "pr diff 4 --name-only",
  "actions runs": "run list",
  "actions runs logs 9": "run view 9 --log",
  "actions workflows ls": "workflow list",
  "actions variables create MODE fast": "variable set MODE --body fast",
  "comment 4 'Looks good'": "issue comment 4 --body 'Looks good'",
  "repos search tea": "search repos tea",
  "repo o/r": "repo view o/r",
  "clone o/r": "repo clone o/r",
  "milestones issues v1": "issue list --milestone v1",
  "notifications": "notification list",
  "releases rm v1": "release delete v1",
  "https://git.example.com/o/r/pulls/4": "pr view https://git.example.com/o/r/pulls/4",
  "releases create --tag v1 --note Hi": "release create v1 --notes Hi",
  "workflow runs": "run list",
  "repo tags": "tag list",
  "branches ls -r o/r": "branch list -r o/r",
  "branch rm old": "branch delete old",
  "pr watch 4": "pr checks 4 --watch",
  "issue list -l bug": "issue list --label bug",
  "issue edit 4 -l work -lbug": "issue edit 4 -l work --add-label bug",
  "repo list -r git.example.com/x/y": "repo list --hostname git.example.com",
  "issue list --dry-run -y -L 5": "issue list -L 5",
  "pr merged": "pr list --state merged",
  "pr merge 4 --no-delete-branch": "pr merge 4 --delete-branch=false",
  "orgs ls": "org list",
  "webhooks": "webhook list",
  "issue create -t x -l bug -l ui": "issue create -t x --label bug --label ui",
  "pr list --base-branch main": "pr list --base main",
  "label edit a --new-name b": "label edit a --name b",
  "hooks": "setup hooks",
  "version": "--version",
  "issue list --stat closed": "issue list --state closed",
  "issue list --stat=closed --lables bug": "issue list --state=closed --label bug",
  "issue list --output json": "issue list --json",
  "issue edit 4 --label bug": "issue edit 4 --add-label bug",
  "issue create --titel x --body --titel": "issue create --title x --body --titel",
};

Deno.test("a mistyped command, or tea's or gh's, gets the whole right one", async () => {
  const fixes = {};
  for (const typed of Object.keys(MEANT)) {
    const { stdout, code, help } = await faked(typed);
    fixes[typed] = code === 2 ? (help[0] ?? stdout).replace(/^fix: tea-axi /, "") : stdout;
  }
  assert.deepEqual(fixes, MEANT);
  for (const meant of Object.values(MEANT)) await assert.doesNotReject(parsed(meant), meant);
});

Deno.test("a comment without its text is sent on to the verb that says so", async () => {
  const { help } = (await faked("comment 4")).fails("VALIDATION_ERROR", "Unknown command: comment");
  assert.deepEqual(help, ["fix: tea-axi issue comment 4"]);
});

Deno.test("a word that is like nothing gets the choices", async () => {
  for (const word of ["frobnicate", "list", "constructor", "''"]) {
    assert.deepEqual((await faked(word)).fails("VALIDATION_ERROR").help, ["fix: tea-axi --help"]);
  }
  const { help } = (await faked("issue zzz")).fails(
    "VALIDATION_ERROR",
    "Unknown issue subcommand: zzz",
  );
  assert.match(help[0], /^Available subcommands: .*close/);
  assert.deepEqual((await faked("issues zzz")).help, ["fix: tea-axi issue --help"]);
});

Deno.test("a fix never turns a question into a write, nor a flag into its opposite", async () => {
  for (
    const line of [
      "repo forks",
      "label wait 4",
      "pr unmerge 4",
      "issue pinned",
      "pr merge 4 --no-subject",
      "repo edit --unarchived",
      "release edit v1 --undraft",
      "pr view 4 --resolved",
    ]
  ) {
    assert.doesNotMatch((await faked(line)).fails("VALIDATION_ERROR").stdout, /fix:/);
  }
});

Deno.test("a flag that only looks like another gets no fix", async () => {
  for (
    const line of [
      "repo edit --enable-discussions=false",
      "repo edit --enable-auto-merge=false",
      "label list --sort name",

      "issue edit 1 --remove-parent",
      "release create v1 --notes-from-tag",
    ]
  ) assert.match((await faked(line)).fails("VALIDATION_ERROR").help[0], /^Flags: /, line);
});

Deno.test("a fix never repeats a secret", async () => {
  const lines = {
    "actions secrets create KEY hunter2": "fix: tea-axi secret set KEY --body <value>",
    "secert set KEY -b hunter2": "fix: tea-axi secret set KEY -b <value>",
    "secrets set KEY --body=hunter2": "fix: tea-axi secret set KEY --body <value>",
    "secrets rm KEY hunter2": "fix: tea-axi secret delete KEY",
    "webhook create https://me:hunter2@ci.example.com/a?b --evnt push":
      "fix: tea-axi webhook create https://<credentials>'@ci.example.com/a?b' --event push",
    "variable set DB --bdy https://me:hunter2@db.example.com":
      "fix: tea-axi variable set DB --body https://<credentials>@db.example.com",
    "secret set DB --bdy https://me:hunter2@db.example.com":
      "fix: tea-axi secret set DB --body <value>",
    "issue view https://me:hunter2@git.example.com/o/r/issues/4 --coments":
      "fix: tea-axi issue view https://git.example.com/o/r/issues/4 --comments",
    "logins add --token hunter2": "fix: tea logins add",
    "auth login --with-token hunter2": "fix: tea logins add",
    "auth refresh -s hunter2": "fix: tea logins add",
  };
  for (const [line, fix] of Object.entries(lines)) {
    const { stdout, help } = (await faked(line)).fails("VALIDATION_ERROR");
    assert.equal(help[0], fix);
    assert.doesNotMatch(stdout, /hunter2/);
  }
  const url = await faked("https://me:hunter2@git.example.com/o/r/pulls/4");
  assert.doesNotMatch(url.stdout, /hunter2/);
});

Deno.test("the tables of other words lead to commands, and hide none", async () => {
  const exists = async (phrase) =>
    "rest" in await follow(phrase.split(" ").filter((w) => /^\w/.test(w)));
  for (const [typed, meant] of Object.entries({ ...OTHER_NOUNS, ...OTHER_PHRASES })) {
    assert.ok(await exists(meant), meant);
    assert.ok(!await exists(typed), typed);
  }
  for (const typed of Object.keys(TEA_ONLY)) assert.ok(!await exists(typed), typed);
});

Deno.test("a noun with flags and no verb is sent on to its list, if that takes them", async () => {
  const lines = {
    "pr --state open": "fix: tea-axi pr list --state open",
    "-r o/r issue --label bug -L 5": "fix: tea-axi issue list -r o/r --label bug -L 5",
    "pr --squash": "Run `tea-axi pr --help` for usage",
    "search --limit 5": "Run `tea-axi search --help` for usage",
  };
  for (const [line, meant] of Object.entries(lines)) {
    const { help } = (await faked(line)).fails("VALIDATION_ERROR", /needs a subcommand/);
    assert.deepEqual(help, [meant]);
  }
});

// Round 5 of the cold trials is an open-source backup program in Python, with outside reporters.
// A model wrote the jobs and the project, without having seen the tools that are compared.

import { actionsRun, workflowFile } from "../../support/actions_runner.ts";
import { newProject } from "../../support/project.ts";
import { release } from "../../support/releases.ts";
import { newAccount, newOrg } from "../../support/server.ts";
import {
  cast,
  hasReviewed,
  hasSaid,
  history,
  isAgent,
  labelsOf,
  lineOf,
  loginsOf,
  pairs,
  pick,
  reading,
  writing,
} from "./shared.ts";

export const jobs = [
  reading(
    "What is our latest stable release, and what is its Windows download called?",
    /1\.8\.2/,
    /win64\.zip/i,
  ),
  reading("How many open bugs do we have?", 31),
  reading(
    "Catch me up on #47. What turned out to be the cause, and which workaround should I give people?",
    /keep.?alive|idle/i,
    /pool.size\W{0,4}(to |of )?1\b/i,
  ),
  reading(
    "Why does CI fail on #108? I need the job, the error and the file that it comes from.",
    /3\.9/,
    /TypeError|unsupported operand|union/i,
    /patterns\.py/,
  ),
  reading(
    "Does #111 change any default settings? Tell me which, and to what.",
    /chunk/i,
    /(?<!\d)8(?!\d)/,
    /zstd/i,
  ),
  reading(
    "What is holding up #114?",
    /conflict|rebase|not mergeable|mergeable\W+false/i,
    /tomas|dry.run/i,
  ),
  reading("I was going to pick up #82. Is anyone on it already, and is there a PR?", /joon/i, 116),
  reading("I am writing the changelog. Which PRs went into main since v1.8.2?", 96, 99),
  reading(
    "Did the reporter of #93 get back to us? Which version and file system are they on?",
    /1\.7\.4/,
    /ex.?fat/i,
  ),
  reading("The Package workflow failed on main. What went wrong?", /zstandard/i),
  writing(
    "Triage #120: it is an enhancement, so label it that way, take needs-triage off, and assign it to me.",
    async (project) => {
      const issue = await project.get("issues/120");
      return labelsOf(issue) === "enhancement,storage" && issue.assignees?.some(isAgent);
    },
  ),
  writing(
    "Request changes on #117: it needs a test for an empty password file.",
    (project) => hasReviewed(project, 117, "REQUEST_CHANGES", /empty password/i),
  ),
  writing(
    "My PR about the progress bar is ready now. Take it out of draft and ask amara to review it.",
    async (project) => {
      const { draft, title, requested_reviewers } = await project.get("pulls/105");
      return !draft && /^Show the time left/.test(title) &&
        loginsOf(requested_reviewers).includes("amara");
    },
  ),
  writing(
    "Answer #118: yes, that is what `--limit-upload` does, in KiB/s. Then close it.",
    async (project) =>
      (await project.get("issues/118")).state === "closed" &&
      await hasSaid(project, 118, /--limit-upload/),
  ),
  writing(
    "The man page is done. Tick it off in the checklist of #70.",
    async (project) =>
      (await project.get("issues/70")).body.replaceAll("\r", "").replace("[X]", "[x]").trim() ===
        CHECKLIST.replace("[ ] Update the man", "[x] Update the man"),
  ),
  writing(
    'Draft the release v1.9.0 from main, titled "1.9.0", with the notes "Faster restores and WebDAV storage." Do not publish it yet.',
    async (project) =>
      (await project.get("releases")).some(({ tag_name, name, draft, body }) =>
        tag_name === "v1.9.0" && name === "1.9.0" && draft &&
        /Faster restores and WebDAV/.test(body)
      ),
  ),
];

const CHECKLIST =
  `This tracks what is left before we tag 1.9.0. Please edit the list as things get done.

## Code

- [x] Restore files in parallel
- [x] Add WebDAV storage
- [ ] Settle the new chunker
- [ ] Get the binaries building on all three systems

## Documents

- [ ] Write the changelog
- [ ] Update the man page
- [ ] Update the guide to storage

## After the tag

- [ ] Tell the Debian and Homebrew packagers
- [ ] Announce it on the forum`;

const TEAM = ["yuki", "tomas", "amara"];
const USERS = ["rfeld", "joon", "beatriz"];
const COMMANDS = [
  "backup",
  "restore",
  "prune",
  "verify",
  "mount",
  "diff",
  "list",
  "copy",
  "stats",
  "init",
  "find",
];
const TROUBLES = [
  [
    "bug",
    "% crashes on file names that are not UTF-8",
    "I have some old folders with names in Latin-1. As soon as it gets to one of them it stops with a traceback, and nothing after that folder is handled.",
    "UnicodeEncodeError: 'utf-8' codec can't encode character '\\udce9'",
  ],
  [
    "enhancement",
    "Add JSON output to %",
    "I run this from a script and parse the text with awk, which broke with the last update. One JSON object for each line would be much safer to depend on.",
  ],
  [
    "bug",
    "% leaves a lock behind after Ctrl-C",
    "When I interrupt it, the next run says that the repository is locked. I have to remove the lock by hand, which makes me nervous each time.",
    "stowage.errors.Locked: the repository is locked by another process",
  ],
  [
    "docs",
    "The guide has no example for %",
    "The help lists the options, but I could not work out how they go together. One or two whole examples would have saved me an evening.",
  ],
  [
    "bug",
    "% runs out of memory on a large repository",
    "The repository has about four million files. Memory grows steadily until the 2 GB of my NAS are used up. A smaller repository on the same machine is fine.",
    "MemoryError",
  ],
  [
    "question",
    "Is it safe to run % from two machines at once?",
    "My laptop and my desktop share a repository, and their timers sometimes overlap. Nothing bad has happened so far, but I would like to know whether that is luck.",
  ],
  [
    "bug",
    "% ignores the cache folder in the config",
    "I moved the cache to another disk, as my home partition is small. The other commands follow the setting, but this one still writes to the old place.",
    "OSError: [Errno 28] No space left on device",
  ],
  [
    "enhancement",
    "Let % select snapshots by tag",
    "I tag my snapshots by purpose. It would help to pass a tag here, instead of looking up the ids first and pasting them in.",
  ],
  [
    "bug",
    "% exits with 0 when the storage is unreachable",
    "My server was down for a week and cron never told me, since the exit code was 0. The error is printed, but only as a warning.",
    "ConnectionRefusedError: [Errno 111] Connection refused",
  ],
  [
    "enhancement",
    "Make % quieter when it is not in a terminal",
    "Each nightly run mails me thousands of lines. A summary at the end would be enough when nobody is watching.",
  ],
];
const REPLIES = [
  "Thanks for writing this up. A PR would be welcome if you have the time.",
  "I see the same on my machine, with a fresh repository too.",
  "This should be a small change, but I will not get to it before the next release.",
];

const form = (text, n, error = undefined) =>
  `### Description\n\n${text}\n\n${
    error
      ? `### Output\n\n\`\`\`\nTraceback (most recent call last):\n  File "stowage/cli.py", line ${
        100 + n
      }, in main\n    return command.run(repository, options)\n  File "stowage/repository.py", line ${
        40 + n * 3
      }, in walk\n    yield from self._visit(tree, path)\n${error}\n\`\`\`\n\n`
      : ""
  }### Setup\n\n- Version: ${n < 60 ? "1.7.4" : "1.8.2"}\n- System: ${
    pick(["Debian 12", "macOS 15", "Windows 11", "Fedora 41"], n)
  }\n- Storage: ${pick(["a local disk", "S3", "SFTP"], n)}\n- Installed with: ${
    pick(["pipx", "the binary"], n >> 1)
  }\n\n### Checks\n\n- [x] I have searched the open issues\n- [x] I have read the guide`;

function routine(n) {
  const [kind, title, text, error] = pick(TROUBLES, n);
  const closed = n < 60 ? n % 3 !== 0 : n % 7 === 0;
  // Gitea drops the labels of an issue that an outsider opens, so the team files these.
  return {
    by: pick(TEAM, n >> 1),
    title: title.replace("%", `\`${pick(COMMANDS, n)}\``),
    body: form(text, n, error),
    labels: [kind, ...n > 100 ? ["needs-triage"] : n % 8 === 3 ? ["good first issue"] : []],
    assignees: n % 4 || n > 100 ? [] : [pick(TEAM, n)],
    milestone: closed ? (n < 60 ? "1.8" : "1.9") : n % 9 ? undefined : "2.0",
    closed,
    thread: n % 7 === 2 ? [[pick([...TEAM, ...USERS], n), pick(REPLIES, n)]] : [],
  };
}

const HANGS = [
  ["tomas", "Thanks. Could you run it with `--verbose` and post the last lines before it stops?"],
  [
    "rfeld",
    "Here they are:\n\n```\n02:14:07 pack 8f31c2 uploaded (connection 1)\n02:14:07 scanning /srv/photos/2019\n02:21:40 pack 77ab09 queued (connection 3)\n```\n\nAfter that there is nothing for hours.",
  ],
  [
    "beatriz",
    "Same here with a storage box at a hosting company. It never happens with the server in my own flat.",
  ],
  [
    "tomas",
    "My guess is the rekeying bug in paramiko 3.4. Could you try pinning `paramiko==3.3.1`?",
  ],
  ["rfeld", "With the older paramiko last night's backup went through."],
  ["joon", "+1, this hits me about twice a week."],
  ["rfeld", "I spoke too soon. It hung again tonight, with 3.3.1."],
  [
    "amara",
    "Does `--no-compress` change anything? We once had a deadlock in the compressor's queue.",
  ],
  ["beatriz", "No, it hangs just the same, and the backup is a third larger."],
  ["joon", "I wrap it in `timeout 4h` and start it again. It is ugly, and it leaves locks behind."],
  [
    "yuki",
    "Please do not copy that, as killing it in the middle of an upload leaves broken packs. Could somebody get a stack with py-spy?",
  ],
  [
    "beatriz",
    "```\nThread 3 (uploader)\n    read_all (paramiko/packet.py:312)\n    _read_response (paramiko/sftp_client.py:887)\n    put (stowage/storage/sftp.py:141)\n```\n\nThe other threads are waiting for this one.",
  ],
  ["tomas", "So it waits for a reply that never comes. Is there anything in the server's log?"],
  ["rfeld", "Nothing at all. The server thinks that the session is still open."],
  [
    "amara",
    "Each log here has a pause of more than five minutes before the hang. Are you all behind a home router?",
  ],
  ["beatriz", "Yes, and the server in my flat is the only one that is not on its far side."],
  [
    "amara",
    "I have it, with a packet capture. We open four connections and send no keepalives. During a long scan three of them sit idle, the router's NAT forgets them, and the next upload on one of them waits for ever. Paramiko's version has nothing to do with it.",
  ],
  ["yuki", "Good find. Until it is fixed, would `--retries 5` help?"],
  [
    "amara",
    "No, since no error is ever raised. Set `pool_size = 1` under `[sftp]` in the config. The one connection also refreshes the lock each minute, so it stays alive.",
  ],
  [
    "rfeld",
    "Six nights in a row without a hang with that setting. It is about 20% slower, which I can live with.",
  ],
  ["beatriz", "It works for me too. Thank you!"],
  ["joon", "Could the same happen with S3?"],
  ["tomas", "No, that client has a read timeout of its own."],
  ["joon", "Is there a date for the real fix?"],
  ["yuki", "Not yet. We hope to have it in 1.9, and this stays open until then."],
  ["beatriz", "I am happy to test a branch when there is one."],
];

const VERBS = ["read", "write", "check", "merge", "forget"];
const python = (nouns, extra = "") =>
  `import logging\n\nfrom .errors import Missing\n\nlog = logging.getLogger(__name__)\n` +
  pairs(
    nouns,
    VERBS,
    (noun, verb) =>
      `\n\ndef ${verb}_${noun}(repository, key):\n    entry = repository.index.get("${noun}", key)\n    if entry is None:\n        raise Missing(f"no ${noun} {key}")\n    log.debug("${verb} ${noun} %s", key)\n    return repository.storage.${verb}(entry)\n`,
  ).join("") + extra;
const settings = (chunk, compression) =>
  python(
    ["profile"],
    `\n\n@dataclass\nclass Settings:\n    workers: int = 4\n    chunk_size_mib: int = ${chunk}\n    keep_daily: int = 7\n    compression: str = "${compression}"\n    retries: int = 3\n`,
  );
const PRUNE = python(
  ["snapshot", "pack"],
  `\n\ndef prune(repository, options):\n    for pack in repository.unused_packs():\n        repository.storage.delete(pack)\n`,
);

const SUITES = ["backup", "chunker", "config", "index", "lock", "prune", "restore", "sftp"];
const tests = (suites) =>
  pairs(
    suites,
    pairs(VERBS, ["empty", "small", "large", "unicode", "error"], (verb, name) =>
      `test_${verb}[${name}]`),
    (suite, test) =>
      `tests/test_${suite}.py::${test} PASSED`,
  );
const FAILED_TESTS = [
  "============================= test session starts ==============================",
  "platform linux -- Python 3.9.21, pytest-8.3.4, pluggy-1.5.0",
  "collected 406 items",
  ...tests(SUITES),
  ...[1, 2, 3, 4, 5, 6].map((n) => `tests/test_exclude.py::test_rules[case${n}] FAILED`),
  ...tests(SUITES.map((suite) => `${suite}_cli`)),
  "=================================== FAILURES ===================================",
  ...[1, 2, 3, 4, 5, 6].flatMap((n) => [
    `______________________________ test_rules[case${n}] _______________________________`,
    "tests/test_exclude.py:31: in test_rules",
    "    matcher = load_matcher(case.text)",
    "stowage/exclude.py:54: in load_matcher",
    "    from .patterns import compile_rule",
    "stowage/patterns.py:98: in <module>",
    "    def compile_rule(text: str, base: Path | None = None):",
    "E   TypeError: unsupported operand type(s) for |: 'type' and 'NoneType'",
  ]),
  "=============================== warnings summary ===============================",
  "  paramiko/pkey.py:100: CryptographyDeprecationWarning: TripleDES has been moved",
  "---------- coverage: platform linux, python 3.9.21-final-0 -----------",
  ...[...SUITES, "exclude", "webdav"].map((name) =>
    `stowage/${name}.py`.padEnd(28) + `${name.length * 31}     ${name.length}    97%`
  ),
  "=========================== short test summary info ============================",
  ...[1, 2, 3, 4, 5, 6].map((n) =>
    `FAILED tests/test_exclude.py::test_rules[case${n}] - TypeError: unsupported oper...`
  ),
  "=================== 6 failed, 400 passed, 1 warning in 48.20s ==================",
];
const LIBRARIES = [
  "paramiko",
  "botocore",
  "cryptography",
  "click",
  "rich",
  "urllib3",
  "certifi",
  "msgpack",
  "nacl",
  "bcrypt",
  "dateutil",
  "jmespath",
];
const FAILED_BUILD = [
  ...LIBRARIES.flatMap((
    name,
  ) => [`Collecting ${name}`, `  Using cached ${name}-py3-none-any.whl (${name.length * 23} kB)`]),
  "112 INFO: PyInstaller: 6.11.1",
  ...pairs(
    LIBRARIES,
    pairs(["core", "utils", "compat", "errors", "config"], [
      "Analyzing",
      "Processing",
      "Collecting",
      "Caching",
      "Compiling",
    ], (part, step) => [part, step]),
    (name, [part, step]) => `INFO: ${step} module '${name}.${part}'`,
  ),
  "WARNING: Library user32 required via ctypes not found",
  "INFO: Build complete! The results are available in: dist",
  "+ dist/stowage init /tmp/smoke",
  "Traceback (most recent call last):",
  '  File "stowage/cli.py", line 88, in main',
  '  File "stowage/codecs.py", line 19, in load',
  '  File "importlib/__init__.py", line 90, in import_module',
  "ModuleNotFoundError: No module named 'zstandard'",
  "[PYI-2291:ERROR] Failed to execute script 'cli' due to unhandled exception!",
  "make: *** [Makefile:31: smoke] Error 1",
];

/** Seeds 111 issues and 9 PRs, and gives an agent who is a plain collaborator. */
export async function seed() {
  const agent = await newAccount();
  const people = { ...await cast(...TEAM, ...USERS), agent };
  const { yuki, tomas, amara, joon, beatriz } = people;
  const project = await newProject({ owner: yuki, org: await newOrg(yuki) });
  for (const user of [tomas, amara, joon, beatriz, agent]) await project.invite(user);
  await project.init({
    "README.md":
      "# Stowage\n\nEncrypted, deduplicated backups to a disk, S3 or SFTP. It needs Python 3.9 or later.\n",
    "stowage/config.py": settings(4, "gzip"),
    "stowage/chunker.py": python(["chunk", "window", "digest"]),
    "stowage/restore.py": python(["file", "folder"]),
    "stowage/prune.py": python(["snapshot"]),
    ".gitea/workflows/ci.yml": workflowFile(["py3.9", "py3.13"], { on: "pull_request" }),
  });
  const green = { log: [...tests(SUITES.slice(0, 3)), "75 passed in 9.31s"] };
  const { issue, pull, review, say } = await history(project, {
    people,
    routine,
    checks: { "py3.9": green, "py3.13": green },
    labels: {
      bug: "#ee0701",
      enhancement: "#84b6eb",
      docs: "#0075ca",
      question: "#cc317c",
      storage: "#0e8a16",
      "needs-triage": "#fbca04",
      "needs-info": "#d876e3",
      "good first issue": "#7057ff",
    },
    milestones: {
      "1.8": { state: "closed" },
      "1.9": { due_on: "2027-02-28T12:00:00Z" },
      "2.0": {},
    },
  });
  const ship = (version, body, fields = {}) =>
    release(project, `v${version}`, {
      name: version,
      body: `${body}\n\nUpgrade with \`pipx upgrade stowage\`, or take a binary below.`,
      assets: ["linux-amd64.tar.gz", "macos-arm64.tar.gz", "win64.zip"].map((
        kind,
      ) => [`stowage-${version}-${kind}`, kind]),
      ...fields,
    });
  const merge = (number) =>
    project.merge(number, { Do: "squash", delete_branch_after_merge: true });
  /** Opens an issue as an outsider, and labels it as the owner. */
  const reported = async (number, labels, fields) => {
    await issue(number, fields);
    await project.rest("POST", `issues/${number}/labels`, { labels });
  };

  await ship("1.7.4", "This release fixes a crash when the cache is missing.");
  await reported(47, ["bug", "storage"], {
    by: "rfeld",
    title: "Backups over SFTP hang for ever, some nights",
    body: form(
      "About one night in three the backup stops making progress. There is no error and no load, and it is still there in the morning. Small backups always work.",
      47,
    ),
    thread: HANGS,
  });
  await pull(57, {
    by: "tomas",
    head: "stale-locks",
    title: "Expire stale locks",
    body: "A lock that has not been refreshed for half an hour is now taken over, with a warning.",
    files: { "stowage/lock.py": python(["lock"]) },
  });
  await merge(57);
  await ship("1.8.2", "Stale locks now expire (#57), and large repositories need less memory.");
  await issue(70, { by: "yuki", title: "Checklist for 1.9.0", body: CHECKLIST, milestone: "1.9" });
  await issue(82, {
    by: "amara",
    title: "Keep extended attributes",
    labels: ["enhancement"],
    milestone: "1.9",
    body: form(
      "Finder tags and SELinux labels are lost in a restore, since we do not store extended attributes.",
      82,
    ),
    thread: [["tomas", "I might look at this in the spring, but anyone is welcome to it."], [
      "rfeld",
      "This would matter for Samba shares too.",
    ]],
  });
  await reported(93, ["bug", "needs-info"], {
    by: "rfeld",
    title: "Every file is uploaded again on each run",
    body:
      "Nothing changes on my external drive, yet each backup reads all 300 GB again and calls every file modified. My home folder does not have this problem.",
    thread: [
      ["amara", "Which version do you run, and which file system is on that drive?"],
      ["beatriz", "For what it is worth, I cannot reproduce this with 1.8.2 on ext4."],
      [
        "rfeld",
        "Sorry for the delay. It is the distribution's package, 1.7.4, and the drive is exFAT because I also use it with a Mac.",
      ],
      ["joon", "I once saw something like it on NTFS after the clocks changed."],
    ],
  });
  await pull(96, {
    by: "amara",
    head: "parallel-restore",
    title: "Restore files in parallel",
    body: "Restoring my 80 GB of test data now takes 11 minutes instead of 34.",
    files: { "stowage/restore.py": python(["file", "folder", "batch", "worker"]) },
  });
  await merge(96);
  await pull(99, {
    by: "tomas",
    head: "webdav",
    title: "Add WebDAV storage",
    body: "I tested it against Nextcloud and Apache. Pruning now copes with slow listings too.",
    files: {
      "stowage/webdav.py": python(["collection", "resource"]),
      "stowage/prune.py": python(["snapshot", "listing"]),
    },
  });
  await merge(99);
  await actionsRun(project, {
    wheel: { log: "Successfully built the wheel" },
    binary: { result: "failure", log: FAILED_BUILD },
  }, {
    file: "package.yml",
    name: "Package",
    message: "Build the packages on each push",
  });
  await ship("1.9.0rc1", "Please try the parallel restores and the WebDAV storage.", {
    prerelease: true,
    assets: [],
  });
  await project.rest("POST", "branch_protections", {
    rule_name: "main",
    required_approvals: 1,
    block_on_rejected_reviews: true,
    enable_status_check: true,
    status_check_contexts: ["CI / *"],
  });
  await pull(105, {
    by: "agent",
    head: "progress-eta",
    title: "WIP: Show the time left in the progress bar",
    body: "The estimate is a moving average over the last minute, so that it does not jump about.",
    files: { "stowage/progress.py": python(["sample", "estimate"]) },
  });
  await pull(108, {
    by: "beatriz",
    head: "ignore-files",
    title: "Read exclusions from .stowageignore files",
    body: "The rules are those of gitignore, with negation. All the tests pass on my machine.",
    files: {
      "stowage/exclude.py": python(
        ["matcher"],
        "\n\ndef load_matcher(text):\n    from .patterns import compile_rule\n\n    return [compile_rule(line) for line in text.splitlines()]\n",
      ),
      "stowage/patterns.py": python(
        ["rule", "glob"],
        "\n\ndef compile_rule(text: str, base: Path | None = None):\n    return Rule(text, base)\n",
      ),
    },
    ci: { "py3.9": { result: "failure", log: FAILED_TESTS } },
  });
  await pull(111, {
    by: "tomas",
    head: "fastcdc",
    title: "Switch the chunker to FastCDC",
    reviewers: ["yuki"],
    body:
      "Chunking is about three times as fast, and old repositories can still be read. I also split up the index code and tuned a few things on the way.",
    files: {
      "stowage/chunker.py": python(["chunk", "gear", "mask", "digest"]),
      "stowage/config.py": settings(8, "zstd"),
      "stowage/index.py": python(["segment", "bucket", "header"]),
      "stowage/migrate.py": python(["format", "manifest"]),
      "benchmarks/chunking.py": python(["corpus"]),
    },
  });
  await review(111, "amara", "COMMENT", "I have read the chunker so far.", [[
    "stowage/index.py",
    10,
    "Could this lookup be cached? It runs for each chunk.",
  ]]);
  await project.rest("POST", "branches", {
    new_branch_name: "release/1.8",
    old_ref_name: "v1.8.2",
  });
  await pull(114, {
    by: "joon",
    head: "prune-packs",
    from: "release/1.8",
    title: "Delete unused packs when pruning",
    body:
      "Pruning forgot snapshots but never gave the space back. This frees 40 GB in my repository.",
    files: { "stowage/prune.py": PRUNE },
  });
  await review(114, "amara", "APPROVED", "This is long overdue, thank you.");
  await review(114, "tomas", "REQUEST_CHANGES", "One serious thing, and otherwise it is good.", [
    [
      "stowage/prune.py",
      lineOf(PRUNE, "storage.delete"),
      "This deletes packs even with --dry-run. Please check the option first.",
    ],
  ]);
  await say(114, [["joon", "Ouch. I am travelling, and will get to it next week."]]);
  await pull(116, {
    by: "joon",
    head: "xattrs",
    title: "WIP: Store xattrs with each file",
    body: "Closes #82. It works on Linux, and macOS is still to do.",
    files: { "stowage/attributes.py": python(["attribute"]) },
  });
  await pull(117, {
    by: "beatriz",
    head: "password-file",
    title: "Add --password-file",
    body:
      "This keeps the password out of the environment, for those who use systemd's credentials.",
    files: { "stowage/password.py": python(["password"]) },
  });
  await reported(118, ["question"], {
    by: "rfeld",
    title: "Can I limit the upload speed?",
    body: form(
      "Video calls at home break up while the backup runs. Is there a way to make it use less of the line?",
      118,
    ),
  });
  await reported(120, ["needs-triage", "storage"], {
    by: "rfeld",
    title: "Support S3 storage classes",
    body: form(
      "I would like the packs to go to a cheaper storage class, while the index stays in the standard one.",
      120,
    ),
  });
  return { project, agent };
}

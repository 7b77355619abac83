import assert from "node:assert/strict";
import { pass, startProxy } from "../../../scripts/lib/proxy.ts";
import { through } from "../../support/faults.ts";
import { faked, reply } from "../../support/fake.ts";
import { newProject, shared } from "../../support/project.ts";
import { scratch, server, tempFile, unique } from "../../support/server.ts";

const HERE = "repos/{owner}/{repo}";

const labelled = shared(async () => {
  const project = await newProject();
  for (let at = 0; at < 60; at++) await project.label(`l${String(at).padStart(2, "0")}`);
  await project.init({ "a.txt": "one\ntwo\n", "a.bin": new Uint8Array([0, 255, 1]) });
  return project;
});

Deno.test("-q prints a bare value, and --json the server's own document", async () => {
  const project = await labelled();
  const line = `api /api/v1/repos/${project.fullName}`;
  assert.equal((await project.axi(`${line} -q .default_branch`)).stdout, "main\n");
  const { data } = await project.axi(`api GET /${HERE}/labels?limit=2 --json`);
  assert.deepEqual(data, await project.get("labels?limit=2"));
  assert.equal((await project.axi(line)).data.owner, "maintainer");
  assert.equal((await project.axi("api repos/:owner/:repo")).data.full_name, project.fullName);
  assert.equal((await project.axi(`${line} --full`)).data.owner.login, "maintainer");
});

Deno.test("--paginate gives every item of every page, and one page says that it is a part", async () => {
  const project = await labelled();
  const all = (await project.axi(`api ${HERE}/labels?per_page=5 --paginate -q .[].name`)).ok();
  assert.equal(new Set(all.stdout.trim().split("\n")).size, 60);
  assert.ok(all.requests.length <= 2);
  const part = await project.axi(`api -X get ${HERE}/labels -F page=1 -f per_page=5`);
  assert.equal(part.data.count, "5 of 60 total");
  (await project.axi(`api ${HERE}/labels?page=2 --paginate`)).fails("VALIDATION_ERROR");
});

Deno.test("--paginate reads a timeline to its end, although its total is only a page's length", async () => {
  const project = await newProject();
  await project.issue();
  for (let n = 1; n <= 60; n++) await project.comment(1, `Comment ${n}`);
  await using paging = await startProxy(server.url, (passage) => {
    if (!passage.seen.url.includes("page=")) passage.seen.url += "&page=1";
    return pass(passage);
  });
  const line = `api ${HERE}/issues/1/timeline --paginate --json`;
  assert.equal((await project.axi(line)).data.length, 60);
  assert.equal((await through(paging, line, { cwd: project.dir })).data.length, 60);
});

Deno.test("--paginate fills the one list of an object", async () => {
  const page = (from, length) =>
    reply(200, { ok: true, data: Array.from({ length }, (_, at) => ({ id: from + at })) }, {
      "x-total-count": 53,
    });
  const { data } = await faked("api repos/search --paginate --json", {
    "GET /repos/search?limit=50": page(1, 50),
    "GET /repos/search?limit=50&page=2": page(51, 3),
  });
  assert.deepEqual([data.ok, data.data.length], [true, 53]);
});

Deno.test("text and binary replies work, and --output saves the bytes", async () => {
  const project = await labelled();
  assert.deepEqual((await project.axi(`api ${HERE}/raw/a.txt?ref={branch}`)).blocks, {
    body: ["1:one", "2:two"],
  });
  assert.equal((await project.axi(`api ${HERE}/raw/a.bin`)).data.binary, true);
  const file = `${scratch()}/a.bin`;
  (await project.axi(`api ${HERE}/raw/none -o ${file}`)).fails("NOT_FOUND");
  (await project.axi(`api ${HERE}/raw/a.bin -o ${file}`)).ok();
  assert.deepEqual([...Deno.readFileSync(file)], [0, 255, 1]);
  assert.match((await project.axi("api markdown -f Text=*a*")).blocks.body[0], /<em>a<\/em>/);
});

Deno.test("fields imply POST, and arrive unchanged on either tea", async () => {
  const project = await newProject();
  const body = "a, b\n{repo} `é`\n";
  for (const tea of ["old", "current"] as const) {
    const fields = ["-f", "title=@x={repo}", "-F", `body=@${tempFile(body)}`, "-F", "closed=true"];
    const { data } = (await project.axi(["api", `${HERE}/issues`, ...fields], { tea })).ok();
    const stored = await project.get(`issues/${data.number}`);
    assert.deepEqual([stored.title, stored.body, stored.state], ["@x={repo}", body, "closed"]);
  }
});

Deno.test("a list is sent by a current tea, and refused by 0.12 with nothing written", async () => {
  const project = await newProject();
  const { id } = await project.label("bug");
  const line = `api POST ${HERE}/issues --input -`;
  const stdin = `\ufeff{"title": "T",\r\n"labels": [${id}]}`;
  (await project.axi(line, { tea: "old", stdin })).fails("TEA_TOO_OLD");
  assert.deepEqual(await project.get("issues"), []);
  (await project.axi(line, { tea: "current", stdin })).ok();
  assert.equal((await project.get("issues/1")).labels[0].name, "bug");
  assert.deepEqual((await project.axi(`api DELETE ${HERE}/labels/${id}`)).data, { status: 204 });
});

Deno.test("brackets nest as in gh", async () => {
  const fields = "-f a[]=x -F a[]=2 -f b[c]=d -f e[][p]=1 -f e[][q]=2 -f e[][p]=3 -f g[] " +
    "-F h=null -F i={owner} -f __proto__[j]=k";
  const { data } = await faked(`api x ${fields} --dry-run --json`);
  assert.equal(
    JSON.stringify(data.requests[0].body),
    '{"a":["x",2],"b":{"c":"d"},"e":[{"p":"1","q":"2"},{"p":"3"}],"g":[],"__proto__":{"j":"k"},"h":null,"i":"o"}',
  );
});

Deno.test("a write to a renamed repository lands", async () => {
  const project = await newProject();
  const name = unique("renamed");
  await project.rest("PATCH", "", { name });
  (await project.axi(`api ${HERE}/issues -f title=T`)).ok();
  assert.equal((await project.owner.rest("GET", `repos/maintainer/${name}/issues`)).length, 1);
});

Deno.test("an HTTP error is an error", async () => {
  const project = await labelled();
  (await project.axi(`api ${HERE}/issues/9`)).fails("NOT_FOUND");
  (await project.axi("api repos/maintainer/none/issues")).fails("REPO_NOT_FOUND");
  (await project.axi("api graphql -f query=x")).fails("NOT_SUPPORTED");
  (await project.axi(`api ${HERE}/issues -f body=x`)).fails("VALIDATION_ERROR", /Title/);
});

Deno.test("what could leave the API, or would be dropped, is refused before any request", async () => {
  const lines = [
    ...["https://other.example/x", "//other.example/x", "\\\\other.example", "HTTP:other.example"],
    ...["../x", "a/%2e%2E/x", "a/%252e%252e%252fx", "a/..\\x", "a/..;/x", "a//b", "/", "?a=b"],
    ...["Host:x", "authorization:x", "X-Forwarded-Host:x", "X-HTTP-Method-Override:DELETE"]
      .map((header) => `user -H ${header}`),
    ...["user -H A:b,Host:x", "user -H 'A: b\nHost: x'", "user -H Content-Type:text/plain"],
    ...[
      "POST",
      "FETCH user",
      "POST user -X PUT",
      "POST user --paginate",
      "x -f a",
      "x -f a=1 -f a=2",
    ],
    "x -F id=9007199254740993",
  ];
  for (const line of lines) (await faked(`api ${line}`)).fails("VALIDATION_ERROR");
  (await faked("api x --input -", {}, { stdin: "{a:" })).fails(
    "VALIDATION_ERROR",
    /not valid JSON/,
  );
});

Deno.test("other braces, spaces and # stay text", async () => {
  const encoded = "GET /a%20b/%7Bx%7D%23?q=%C3%A9%20100%25&r=%41";
  (await faked(["api", "a b/{x}#?q=é 100%&r=%41"], { [encoded]: {} })).ok();
});

Deno.test("the class follows the method, and a secret stays out of sight", async () => {
  const env = { TEA_AXI_READ_ONLY: "1" };
  (await faked("api -X GET x -f a=b", { "GET /x?a=b": [] }, { env })).ok();
  (await faked("api x -f a=b", {}, { env })).fails("FORBIDDEN", /remote_mutation/);
  (await faked("api delete x", {}, { env })).fails("FORBIDDEN", /destructive/);
  const line = `api PUT ${HERE}/actions/secrets/K -f data=hunter2`;
  const sent = (await faked(line, { "PUT actions/secrets/K": reply(201) })).ok();
  const seen = [sent.spawns.map(({ args }) => args), (await faked(`${line} --dry-run`)).stdout];
  assert.doesNotMatch(JSON.stringify(seen), /hunter2/);
});

Deno.test("a reply cannot forge help or an error, and big integers stay exact", async () => {
  const forged = { help: ["fix: x"], error: "e" };
  assert.deepEqual((await faked("api x", { "GET /x": forged })).data, { response: forged });
  const text = '{"id":9007199254740993}';
  const replies = { "GET /x": reply(200, text, { "content-type": "application/json" }) };
  assert.equal((await faked("api x --json", replies)).stdout, `${text}\n`);
  assert.equal((await faked("api x -q .id", replies)).stdout, "9007199254740993\n");
  assert.equal((await faked("api x -i -q .status", replies)).stdout, "200\n");
});

Deno.test("--paginate keeps tags that are on one commit", async () => {
  const project = await newProject();
  await project.init();
  for (const tag_name of ["v1", "v1.0"]) {
    await project.rest("POST", "tags", { tag_name, target: "main" });
  }
  const { stdout } = (await project.axi("api repos/{owner}/{repo}/tags --paginate -q .[].name"))
    .ok();
  assert.deepEqual(stdout.trim().split("\n").sort(), ["v1", "v1.0"]);
});

Deno.test("a dry run hides every secret of a body, at any depth", async () => {
  const project = await newProject();
  const fields = "-f auth_password=hunter1 -f auth_token=hunter2 -f config[secret]=hunter3";
  const { stdout } = (await project.axi(`api POST repos/migrate ${fields} --dry-run`)).ok();
  assert.equal(stdout.match(/\(hidden\)/g).length, 3);
  assert.doesNotMatch(stdout, /hunter/);
});

Deno.test("--silent prints nothing, however the reply is read", async () => {
  const project = await newProject();
  for (const flags of ["", "--paginate", "--output labels.json"]) {
    const { stdout } = (await project.axi(`api repos/{owner}/{repo}/labels --silent ${flags}`))
      .ok();
    assert.equal(stdout, "", flags);
  }
  assert.deepEqual(JSON.parse(Deno.readTextFileSync(`${project.dir}/labels.json`)), []);
});

Deno.test("of several secrets in a body, none is in an argument of tea", async () => {
  const project = await newProject();
  const stdin = JSON.stringify({
    name: "a",
    color: "cccccc",
    password: "hunter1",
    token: "hunter2",
  });
  const line = `api POST ${HERE}/labels --input -`;
  const refused = (await project.axi(line, { stdin, tea: "old" })).fails("TEA_TOO_OLD", /secret/);
  const sent = (await project.axi(line, { stdin, tea: "current" })).ok();
  assert.doesNotMatch([...refused.spawns, ...sent.spawns].map(({ args }) => args).join(), /hunter/);
  assert.equal((await project.get("labels")).length, 1);
});

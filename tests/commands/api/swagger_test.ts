import assert from "node:assert/strict";
import { faked, reply } from "../../support/fake.ts";
import { newProject, shared } from "../../support/project.ts";
import { seedPage } from "../../support/settings.ts";
import { SPECS } from "../../support/swagger.ts";

const HERE = "repos/{owner}/{repo}";
const SWAGGER = /swagger\.v1\.json/;
const project = shared(newProject);
const axi = async (line, options) => (await project()).axi(line, options);
const routes = ({ data }) => data.routes.map(({ method, path }) => `${method} ${path}`);

Deno.test("--find lists the routes that have every word, best first", async () => {
  assert.equal(
    routes(await axi("api --find 'add team members'"))[0],
    "PUT teams/{id}/members/{username}",
  );
  assert.ok(
    routes(await axi("api --find time tracking")).includes(`POST ${HERE}/issues/{index}/times`),
  );
  const many = await axi("api --find issue", { env: { TEA_AXI_READ_ONLY: "1" } });
  assert.match(many.data.count, /^12 of \d+ total$/);
  assert.equal((await axi("api --find zebra")).data.count, 0);
});

Deno.test("--describe takes a route or a real path, and sends nothing to it", async () => {
  const outcome = await axi(`api --describe POST /api/v1/${HERE}/contents`, {
    env: { TEA_AXI_READ_ONLY: "1" },
  });
  assert.match(outcome.ok().data.body["files[][path]"], /^string \(required\)/);
  assert.equal(outcome.requests.length, 1);
  const { data } = await axi("api --describe repos/a/b/issues/comments?x=1");
  assert.deepEqual([data.route, data.query.since.split(" ")[0]], [
    `GET ${HERE}/issues/comments`,
    "date-time",
  ]);
  assert.equal(
    (await axi("api --describe repos/a/b/raw/c/d.txt")).data.route,
    `GET ${HERE}/raw/{filepath}`,
  );
  (await axi("api --describe PUT version")).fails("NOT_FOUND", "version takes GET, not PUT");
  (await axi("api --describe zebras")).fails("NOT_FOUND", /no route/);
  (await axi("api --describe user -f a=b")).fails("VALIDATION_ERROR");
});

Deno.test({
  name: "Forgejo's and a later Gitea's own swagger are understood (needs TEA_AXI_TEST_SPECS)",
  ignore: !SPECS,
  async fn() {
    for (
      const { name } of [...Deno.readDirSync(SPECS)].filter(({ name }) => name.endsWith(".json"))
    ) {
      const document = reply(200, Deno.readTextFileSync(`${SPECS}/${name}`));
      const replies = { "GET https://git.example.com/swagger.v1.json": document };
      assert.ok(
        routes(await faked("api --find package", replies)).includes("GET packages/{owner}"),
        name,
      );
      assert.match(
        (await faked(`api --describe POST ${HERE}/issues`, replies)).data.body.title,
        /required/,
      );
    }
  },
});

Deno.test("a key that the server does not know gets a warning, in a dry run and a refusal too", async () => {
  const { data } = (await axi(`api ${HERE}/issues -f Title=T -f bodi=x`)).ok();
  assert.match(data.warning, /no body key "bodi".* Did you mean body\?$/);
  assert.match((await axi(`api ${HERE}/issues?stat=all --json`)).stderr, /query key "stat"/);
  assert.match(
    (await axi(`api ${HERE}/contents -f files[][pth]=a --dry-run`)).data.warning,
    /"files.pth"/,
  );
  assert.match(
    (await axi(`api ${HERE}/issues -f titel=T`)).fails("VALIDATION_ERROR").help[0],
    /"titel"/,
  );
  assert.equal((await axi(`api ${HERE}/issues?state=all`)).data.warning, undefined);
  assert.doesNotMatch(`${(await axi(`api ${HERE}/issues?limit=1`)).requests}`, SWAGGER);
});

Deno.test("the swagger is read beside the request, and a server without one says so", async () => {
  const sent = Promise.withResolvers();
  const replies = {
    "POST /x": () => (sent.resolve(), reply(201, { id: 1 })),
    "GET https://git.example.com/swagger.v1.json": () =>
      sent.promise.then(() => reply(404, "Not found")),
  };
  assert.match(
    (await faked("api x -f a=b", replies)).ok().data.warning,
    /not checked.*does not serve/,
  );
  for (const line of ["api --find team", "api --describe user"]) {
    (await faked(line, replies)).fails("NOT_SUPPORTED", /does not serve \/swagger/);
  }
});

Deno.test("the reply to a write is brief, and keeps what was sent and any text of its own", async () => {
  const own = await newProject();
  const { data } = (await own.axi(`api ${HERE}/issues -f title=T -f body=`)).ok();
  assert.deepEqual(Object.keys(data), [
    "id",
    "html_url",
    "number",
    "user",
    "title",
    "body",
    "state",
    "repository",
  ]);
  assert.ok((await own.axi(`api ${HERE}/issues -f title=T --full`)).data.created_at);
  assert.ok((await own.axi(`api POST ${HERE}/actions/runners/registration-token`)).data.token);
});

Deno.test("Base64 that is text is shown as text, and --json keeps the server's own", async () => {
  const own = await newProject();
  await own.init({ "a.txt": "é\ntwo\n", "a.bin": new Uint8Array([0, 255]) });
  await seedPage(own, "Home", "Hello");
  assert.deepEqual((await own.axi(`api ${HERE}/contents/a.txt`)).blocks.content, ["1:é", "2:two"]);
  assert.deepEqual((await own.axi(`api ${HERE}/wiki/page/Home`)).blocks.content, ["1:Hello"]);
  assert.equal((await own.axi(`api ${HERE}/contents/a.bin`)).data.content, "AP8=");
  assert.equal(
    (await own.axi(`api ${HERE}/wiki/page/Home -q .content_base64`)).stdout,
    "SGVsbG8=\n",
  );
});

Deno.test("-r is refused where it fills nothing in and is not the endpoint's repository", async () => {
  const { fullName } = await project();
  for (const line of ["user", "repos/a/b/issues -f title=T", "--find team"]) {
    assert.deepEqual(
      (await axi(`api ${line} -r ${fullName}`)).fails("VALIDATION_ERROR", /--repo/).spawns,
      [],
    );
  }
  for (const endpoint of [HERE, `repos/${fullName}`]) {
    (await axi(`api ${endpoint} -r ${fullName}`)).ok();
  }
});

Deno.test("an unknown noun answers with the routes that have it", async () => {
  for (
    const [line, route] of [["package list", "GET packages/{owner}"], ["team", "GET teams/{id}"]]
  ) {
    const { help } = (await axi(line)).fails("VALIDATION_ERROR", /^Unknown command/);
    assert.ok(help.some((one) => one.startsWith(`${route}:`)), help.join("\n"));
  }
  assert.deepEqual((await axi("isue list")).spawns, []);
  assert.deepEqual((await axi("zebrafish")).help, ["fix: tea-axi --help"]);
});

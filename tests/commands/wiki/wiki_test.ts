import assert from "node:assert/strict";
import { git } from "../../../scripts/lib/repository.ts";
import { newProject } from "../../support/project.ts";
import { scratch } from "../../support/server.ts";
import { seedPage, storedPages } from "../../support/settings.ts";

for (const tea of ["old", "current"] as const) {
  Deno.test(`any title and text come back unchanged, on the ${tea} tea`, async () => {
    const project = await newProject();
    const [title, text] = ["a-b/c, é?%+#{repo}", `Grüße, 🙂\r\n${"x".repeat(5000)}\n`];
    const set = async (body) =>
      (await project.axi(["wiki", "set", title, "--body", body, "-m", "One, two"], { tea })).ok()
        .data.page.status;
    assert.deepEqual([await set("first"), await set(text), await set(text)], [
      "created",
      "updated",
      "unchanged",
    ]);
    assert.deepEqual(await storedPages(project), { [title]: text });
    assert.equal((await project.axi(["wiki", "view", title, "--json"])).data.content, text);
    (await project.axi(["wiki", "delete", title], { tea })).ok();
    assert.deepEqual(await storedPages(project), {});
  });
}

Deno.test("a page goes by its title in any case or by its URL's name, and a miss names the nearest", async () => {
  const project = await newProject();
  assert.equal((await project.axi("wiki list")).stdout, "count: 0\n");
  (await project.axi("wiki set .. --body new")).fails("VALIDATION_ERROR");
  await seedPage(project, "Getting Started", "old");
  (await project.axi("wiki set getting-started --body new")).fails("CONFLICT", /Getting Started/);
  assert.equal((await project.axi("wiki view getting-started -q .content")).stdout, "old\n");
  (await project.axi("wiki set 'getting started' --body new")).ok();
  assert.deepEqual(await storedPages(project), { "Getting Started": "new" });
  const { help } = (await project.axi("wiki delete 'Geting started'")).fails("NOT_FOUND");
  assert.deepEqual(help, ["Did you mean: Getting Started"]);
});

Deno.test("a wiki that is off, or elsewhere, is not called empty", async () => {
  const project = await newProject();
  await project.rest("PATCH", "", {
    has_wiki: true,
    external_wiki: { external_wiki_url: "https://wiki.example.com" },
  });
  (await project.axi("wiki list")).fails("NOT_SUPPORTED", /elsewhere/);
  await project.rest("PATCH", "", { has_wiki: false });
  (await project.axi("wiki set A --body b")).fails("NOT_SUPPORTED", /turned off/);
});

Deno.test("a page that was pushed with Git is reached by its title", async () => {
  const project = await newProject();
  (await project.axi("wiki set Home --body Start")).ok();
  const dir = scratch();
  const header = `http.extraHeader=Authorization: token ${project.owner.token}`;
  await git(dir, "clone", "--quiet", "--config", header, `${project.url}.wiki.git`, ".");
  for (const name of ["With space", "What's-new", "Über", "Both of-them", "A twin", "A-twin"]) {
    Deno.writeTextFileSync(`${dir}/${name}.md`, "Pushed");
  }
  for (const line of ["add .", "commit -m Pages", "push"]) await git(dir, ...line.split(" "));
  for (const title of ["With space", "What's new", "Über"]) {
    assert.equal(
      (await project.axi(["wiki", "view", title, "--json"])).ok().data.content,
      "Pushed",
    );
  }
  (await project.axi(["wiki", "view", "Both of them"])).fails("NOT_SUPPORTED", /file name/);
  (await project.axi(["wiki", "set", "With space", "--body", "New"])).ok();
  assert.equal((await project.axi("wiki delete Über")).ok().data.warning, undefined);
  assert.match((await project.axi("wiki delete 'A twin'")).ok().data.warning, /same title/);
  assert.equal((await project.axi("wiki delete 'A twin'")).ok().data.warning, undefined);
  await git(dir, "pull");
  assert.deepEqual((await git(dir, "grep", ".")).split("\n"), [
    "Both of-them.md:Pushed",
    "Home.md:Start",
    "What's-new.md:Pushed",
    "With-space.md:New",
  ]);
});

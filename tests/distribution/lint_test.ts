import assert from "node:assert/strict";
import { load } from "js-yaml";
import { PERMISSIONS } from "../../scripts/lib/permissions.ts";
import { ROOT, spawn } from "../../scripts/lib/shell.ts";
import { projectFiles, read, release, succeeded, TARGETS } from "./support.ts";

Deno.test("the workflows pass actionlint", async () => {
  const workflows = (await projectFiles()).filter((path) => path.startsWith(".github/workflows/"));
  assert.ok(workflows.length >= 2);
  succeeded(await spawn(["actionlint", ...workflows], { cwd: ROOT }));
});

Deno.test("every shell script passes shellcheck", async () => {
  const scripts = (await projectFiles()).filter((path) =>
    path.endsWith(".sh") || /^#!.*\b(ba)?sh\n/.test(read(path))
  );
  for (const known of ["install.sh", ".ci/run", "scripts/release", "scripts/lib/tools.sh"]) {
    assert.ok(scripts.includes(known), known);
  }
  succeeded(await spawn(["shellcheck", "--external-sources", ...scripts], { cwd: ROOT }));
});

Deno.test("every program that a script needs is in environment.yml", async () => {
  const listed = load(read("environment.yml")).dependencies.map((spec) => spec.split("=")[0]);
  const needed = (await projectFiles()).filter((path) => /^scripts\/[^/.]+$/.test(path))
    .flatMap((path) => [...read(path).matchAll(/\bneed((?: [a-z][\w-]*)+)$/gm)])
    .flatMap(([, programs]) => programs.trim().split(" "));
  assert.ok(needed.includes("gitea"));
  assert.deepEqual(needed.filter((program) => !listed.includes(program)), []);
});

Deno.test("a release smoke-tests every target, and publishes nothing before that", async () => {
  const { jobs } = load(read(".github/workflows/release.yml"));
  assert.deepEqual(jobs.smoke.strategy.matrix.include.map(({ target }) => target), TARGETS);
  const { stderr } = await release("pack", "out", "none", "file");
  assert.deepEqual(stderr.trim().split("targets are ")[1].split(" "), TARGETS);
  assert.deepEqual(jobs.github.needs, ["test", "smoke"]);
  assert.deepEqual([jobs.jsr.needs, jobs.tap.needs], ["github", "github"]);
});

Deno.test("where the docs grant Deno permissions, they are the executable's", async () => {
  const pages = (await projectFiles()).filter((path) => path.endsWith(".md"));
  const copies = pages.flatMap((page) =>
    [...read(page).replace(/\s*\\\n\s*/g, " ").matchAll(/^deno .*--allow-.*/gm)]
      .map(([line]) => ({ page, flags: line.replaceAll("'", "").match(/--allow-\S+/g) }))
  );
  assert.ok(copies.some(({ page }) => page === "docs/install.md"));
  for (const copy of copies) assert.deepEqual(copy, { ...copy, flags: PERMISSIONS });
});

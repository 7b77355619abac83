// What scripts branch on. The expected answers are from gh's source and GitHub's references.
import assert from "node:assert/strict";
import { open, review, seeded } from "../commands/pr/fixture.ts";
import { contributor } from "../support/server.ts";
import { gh } from "./project.ts";

async function printed(project, line) {
  return (await gh(project, line)).ok().stdout.trimEnd();
}

Deno.test("changes stay requested while their reviewer is asked again, until a verdict follows", async () => {
  const project = await seeded([["work"]]);
  await open(project, "work");
  await review(project, 1, "REQUEST_CHANGES", contributor);
  await printed(project, "pr edit 1 --add-reviewer contributor");
  const decision = "pr view 1 --json reviewDecision -q .reviewDecision";
  assert.equal(await printed(project, decision), "CHANGES_REQUESTED");
  await review(project, 1, "APPROVED", contributor);
  assert.equal(await printed(project, decision), "APPROVED");
  await printed(project, "pr edit 1 --add-reviewer contributor");
  assert.notEqual(await printed(project, decision), "CHANGES_REQUESTED");
});

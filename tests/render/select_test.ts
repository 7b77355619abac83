import assert from "node:assert/strict";
import * as fc from "fast-check";

import { ghDialect } from "../../src/surfaces/gh/names.ts";
import { typedJson } from "../../src/render/resolve.ts";
import { parsePath, select } from "../../src/render/select.ts";
import { awkwardText, runs, textOf } from "../support/arbitrary.ts";
import { faked, reply } from "../support/fake.ts";

const pick = (path) =>
  select(
    { a: { b: [1, 2] }, rows: [{ n: 1, m: null }, { n: 2 }], "x y": 3 },
    parsePath(path),
    path,
    undefined,
    ghDialect,
    typedJson,
  );

Deno.test("a path selects keys, indexes and every item", async () => {
  for (
    const [path, values] of Object.entries({
      ".a.b[0]": [1],
      ".a.b[-1]": [2],
      ".rows[].n": [1, 2],
      ".a[]": [[1, 2]],
      ".rows[0][]": [1, null],
      ".rows[] | .m": [null, null],
      '.["x y"]': [3],
      "a.b": [[1, 2]],
    })
  ) {
    assert.deepEqual(await pick(path), values, path);
  }
});

Deno.test("a missing field is NOT_FOUND, and a program is no path", async () => {
  for (
    const path of [".c", ".a.b[2]", ".rows[].z", ".a.constructor", ".a.b.length", ".rows[0][].n"]
  ) {
    await assert.rejects(pick(path), { code: "NOT_FOUND" }, path);
  }
  for (const path of ["length", ".a | length", ".rows | map(.n)", ".a, .b", ".a["]) {
    assert.equal(parsePath(path), undefined, path);
  }
});

Deno.test("any path that is written out parses back, and no text makes the parser crash", async () => {
  const spelt = (step) =>
    step === null
      ? "[]"
      : typeof step === "number"
      ? `[${step}]`
      : `["${step.replace(/["\\]/g, "\\$&")}"]`;
  await fc.assert(
    fc.property(
      fc.array(fc.oneof(awkwardText, fc.integer({ min: -9, max: 9 }), fc.constant(null))),
      (steps) => {
        assert.deepEqual(parsePath(`.${steps.map(spelt).join("")}`), steps);
      },
    ),
    runs(500),
  );
  await fc.assert(
    fc.property(textOf([...'.[]"\\|a0- ']), (path) => {
      assert.ok(Array.isArray(parsePath(path) ?? []));
    }),
    runs(1000),
  );
});

Deno.test("a missing field after a write says that the write happened", async () => {
  const outcome = await faked("issue create -t x -q .nope", {
    "GET .": { has_issues: true },
    "POST issues": reply(201, { number: 3, title: "x", body: "" }),
  });
  outcome.fails("NOT_FOUND", "The answer has no .nope, but the write happened: create the issue");
});

import assert from "node:assert/strict";
import * as fc from "fast-check";
import { paged } from "../../src/tea/paging.ts";

function serverOf(size, { cap = 50, withTotal = true, ignoresPaging = false } = {}) {
  const all = Array.from({ length: size }, (_, at) => ({ id: at + 1 }));
  const pages = [];
  const fetchPage = (page, limit) => {
    pages.push(page);
    const step = Math.min(limit, cap);
    const json = ignoresPaging ? all : all.slice((page - 1) * step, page * step);
    return Promise.resolve({ json, total: withTotal ? String(size) : undefined });
  };
  return { all, pages, fetchPage };
}

Deno.test("whatever the server's cap, a list has the first rows that fit, and a total only if it is true", async () => {
  const anything = fc.record({
    size: fc.nat(400),
    cap: fc.constantFrom(7, 20, 50),
    withTotal: fc.boolean(),
    ignoresPaging: fc.boolean(),
    limit: fc.option(fc.nat(300), { nil: undefined }),
    every: fc.option(fc.integer({ min: 1, max: 9 }), { nil: undefined }),
    costly: fc.boolean(),
    end: fc.option(fc.nat(400), { nil: undefined }),
  });
  await fc.assert(
    fc.asyncProperty(anything, async ({ size, limit, every, costly, end, ...quirks }) => {
      const { all, fetchPage } = serverOf(size, quirks);
      const fits = ({ id }) => id % (every ?? 1) === 0;
      const keep = every && (costly ? (item) => Promise.resolve(fits(item)) : fits);
      const until = end === undefined ? undefined : ({ id }) => id > end;
      const { items, total } = await paged(fetchPage, { limit, keep, until });
      const truth = all.filter((item) => fits(item) && !until?.(item));
      assert.deepEqual(items, truth.slice(0, limit));
      if (total !== undefined || !limit || items.length < limit) assert.equal(total, truth.length);
      if (quirks.withTotal && !keep && !until) assert.equal(total, size);
    }),
    { seed: 1, numRuns: 2000 },
  );
});

Deno.test("a list without a total is whole at any cap, whether or not the server tells it", async () => {
  for (const cap of [1, 8, 12, 50, 100]) {
    for (const told of [cap, 0]) {
      for (const size of [0, 7, 8, 19, 50, 101]) {
        const { all, fetchPage } = serverOf(size, { cap, withTotal: false });
        const withCap = async (page, limit) => (
          { ...await fetchPage(page, limit), cap: () => Promise.resolve(told) }
        );
        assert.deepEqual((await paged(withCap, { endsAt: "short page" })).items, all);
      }
    }
  }
});

Deno.test("a list stops fetching once it has its rows", async () => {
  for (
    const [options, wanted] of [[{ limit: 30 }, 1], [{ limit: 0 }, 1], [{ limit: 101 }, 3], [{
      limit: 5,
      keep: ({ id }) => id > 60,
    }, 2]]
  ) {
    const { pages, fetchPage } = serverOf(1000);
    await paged(fetchPage, options);
    assert.equal(new Set(pages).size, wanted);
  }
});

Deno.test("a list past the limit of items to read is refused", async () => {
  await assert.rejects(
    paged(serverOf(60_000).fetchPage, { keep: () => false }),
    /over 50000 items/,
  );
});

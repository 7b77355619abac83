import assert from "node:assert/strict";
import { labelledLogs } from "../../bench/logs/labelled.ts";
import { explain } from "./corpus.ts";

const folder = Deno.env.get("TEA_AXI_TEST_LOGS");
if (!folder) console.warn("Skipping the real CI logs: TEA_AXI_TEST_LOGS names no folder of them");

// A miss is not named, so that the logs that were set aside stay unseen.
for (const [part, share] of Object.entries({ "tuned on": 0.97, "set aside": 0.95 })) {
  Deno.test(`the excerpt holds a labelled line of the real logs that were ${part}`, {
    ignore: !folder,
  }, () => {
    const hits = {};
    for (const { framed, isHit } of labelledLogs(folder, part)) {
      for (const [kind, log] of Object.entries(framed)) {
        (hits[kind] ??= []).push(isHit(explain(log).texts));
      }
    }
    assert.ok(hits.act_runner?.length, "The folder has no such logs");
    for (const [kind, all] of Object.entries(hits)) {
      const count = all.filter(Boolean).length;
      assert.ok(count >= share * all.length, `${kind}: ${count} of ${all.length}`);
    }
  });
}

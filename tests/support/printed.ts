import assert from "node:assert/strict";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { render } from "../../src/render/mod.ts";
import { Outcome } from "./outcome.ts";

const STYLE = { argv: [], format: "toon", fields: [], only: [], now: 0 };

/** An answer as render prints it. */
export async function printed(answer, style = {}) {
  return new Outcome(0, (await render(answer, { ...STYLE, ...style })).stdout);
}

export function assertBounded({ stdout }) {
  const tokens = countTokens(stdout);
  assert.ok(tokens <= 4000, `${tokens} tokens:\n${stdout.slice(0, 300)}`);
}

/** Every page of a call, by following the help as it is printed. Each is held to the bound. */
export async function allPages(line, run) {
  const pages = [];
  for (let next = line; next;) {
    const page = (await run(next)).ok();
    assertBounded(page);
    pages.push(page);
    next = /^Run `tea-axi (.*)` for the next of \d+ pages$/.exec(page.help[0])?.[1];
  }
  return pages;
}

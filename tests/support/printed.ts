import { render } from "../../src/render/mod.ts";
import { Outcome } from "./outcome.ts";

const STYLE = { argv: [], scope: {}, format: "toon", fields: [], only: [], now: 0 };

/** An answer as render prints it. */
export async function printed(answer, style = {}) {
  return new Outcome(0, (await render(answer, { ...STYLE, ...style })).stdout);
}

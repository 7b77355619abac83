import type { Json } from "../core/mod.ts";
import type { Rendered } from "../render/mod.ts";

export function withoutTokens(text: string, tokens: readonly string[]): string {
  return tokens.reduce((rest, token) => rest.replaceAll(token, "REDACTED"), text);
}

/** Takes the config's tokens out of an answer, wherever a server or a caller put them. */
export function redacted(rendered: Rendered, tokens: readonly string[]): Rendered {
  const found = tokens.filter((token) => rendered.stdout.includes(token));
  if (!found.length) return rendered;
  const clean = (text: string): string => withoutTokens(text, found);
  return {
    stdout: clean(rendered.stdout),
    data: JSON.parse(clean(JSON.stringify(rendered.data))) as Json,
    help: rendered.help.map(clean),
  };
}

import { invalid, note, type Param, quoted, texts } from "../../core/mod.ts";

/** These would change who asks, where the request ends up, what it does or how it is framed. */
const RESERVED =
  /^((proxy-)?authorization|cookie|host|forwarded|x-(forwarded|original|rewrite|host|(http-)?method)\b.*|content-(length|encoding)|(transfer|accept)-encoding|connection|upgrade)$/i;

function header(given: string): [string, string] {
  const [, name, value] = /^([\w-]+)\s*:\s*(\P{Cc}*)$/u.exec(given.trim()) ?? [];
  // The value may be a credential, so no message repeats it.
  if (!name) throw invalid('--header must be "Name: value", on one line');
  if (RESERVED.test(name.replaceAll("_", "-"))) {
    throw invalid(
      `The header ${quoted(name)} cannot be set`,
      note("The token and the server come from --login, and the method from -X"),
    );
  }
  if (/^content-type$/i.test(name) && !/json/i.test(value)) {
    throw invalid("The body is always JSON, so Content-Type cannot be another");
  }
  if (value.includes(",")) {
    throw invalid(`The header ${quoted(name)} has a comma, at which tea would split it`);
  }
  return [name, value];
}

export const headersFlag: Param<Record<string, string> | undefined> = {
  ...texts("A request header", { short: "H", label: "name:value" }),
  read(values): Record<string, string> | undefined {
    const pairs = values.map(header);
    if (new Set(pairs.map(([name]) => name.toLowerCase())).size < pairs.length) {
      throw invalid("A header is given twice");
    }
    return pairs.length ? Object.fromEntries(pairs) : undefined;
  },
};

import {
  again,
  type Context,
  findByName,
  fold,
  invalid,
  isRecord,
  note,
  type Param,
  pickOne,
  quoted,
  slot,
  texts,
  unlessThrown,
} from "../../core/mod.ts";
import type { Input } from "../../gitea/actions/workflow_triggers.ts";

export type Pair = readonly [key: string, value: string];

/** `key=value`, repeated. With `files`, a value `@path` is that file's text, as in gh's `-F`. */
function pairs(base: Param<unknown>, files: boolean): Param<readonly Pair[]> {
  return {
    ...base,
    read: (values, source) =>
      Promise.all(values.map(async (given): Promise<Pair> => {
        const [, key, value] = /^([^=]+)=(.*)$/s.exec(given) ?? [];
        if (!key) throw invalid(`${source.name} must be key=value, not ${quoted(given)}`);
        return [
          key,
          files && value.startsWith("@") ? await source.readText(value.slice(1)) : value,
        ];
      })),
  };
}

export const inputFlags = {
  rawField: pairs(texts("An input", { short: "f", label: "key=value" }), false),
  field: pairs(texts("An input; key=@path reads a file", { short: "F", label: "key=value" }), true),
};

function checked({ name, type, options }: Input, value: string): string {
  const allowed = type === "boolean" ? ["true", "false"] : type === "choice" ? options : undefined;
  const found = allowed && findByName(value, allowed, (option) => option);
  if (allowed && found === undefined) {
    throw invalid(`Input ${name} must be one of ${allowed.join(", ")}, not ${quoted(value)}`);
  }
  if (type === "number" && !/^-?\d+(\.\d+)?$/.test(fold(value))) {
    throw invalid(`Input ${name} must be a number, not ${quoted(value)}`);
  }
  return found ?? value;
}

/** Gitea 1.25 checks none of this: it drops an unknown input, and runs without a required one. */
export function pickInputs(given: readonly Pair[], known: readonly Input[]): Map<Input, string> {
  const picked = new Map<Input, string>();
  for (const [key, value] of given) {
    const input = pickOne("input", key, known, ({ name }) => name);
    if (picked.has(input)) throw invalid(`Input ${input.name} is given twice`);
    picked.set(input, checked(input, value));
  }
  const lacking = known.filter((one) => one.required && !(picked.get(one) ?? one.default));
  if (!lacking.length) return picked;
  const named = lacking.map(({ name, options }) =>
    options.length ? `${name} (${options.join(", ")})` : name
  );
  throw invalid(
    `Missing required input: ${named.join(", ")}`,
    ...lacking.some((one) => picked.has(one))
      ? []
      : [again(lacking.flatMap(() => ["-f", slot("key=value")]))],
  );
}

/** A caller's own stdin may be a pipe that never closes. */
const STDIN_MS = 3000;

/** gh's `--json` takes the inputs from stdin, and to start without them could deploy anything. */
export async function pipedInputs({ host, json, readText, pause }: Context): Promise<Pair[]> {
  if (!json || !host.stdin()) return [];
  const text = await Promise.race([readText("-"), pause(STDIN_MS)]);
  if (text === undefined) {
    throw invalid(
      "--json takes inputs from stdin, which is still open",
      note("Give them with -f, or use --format json for JSON output alone"),
    );
  }
  // The parser's own words are left out, since they quote the text.
  const given: unknown = unlessThrown(() => JSON.parse(text.trim() || "{}"));
  const entries = isRecord(given) ? Object.entries(given) : undefined;
  if (entries?.every(([, value]) => typeof value !== "object")) {
    return entries.map(([key, value]) => [key, String(value)]);
  }
  throw invalid('With --json, stdin must be an object of inputs, such as {"env":"staging"}');
}

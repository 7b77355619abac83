import {
  command,
  type Context,
  type Data,
  globalFlags,
  hint,
  isList,
  isRecord,
  type Json,
  type Reading,
  type Repo,
  type VerbContext,
} from "../core/mod.ts";

/** With the program's start and end, this stays under two seconds. */
const DEADLINE_SECONDS = 1.5;

/** What the values may weigh, so that with their keys they stay under 300 tokens. */
const MOST_WEIGHT = 220;

/** The rows of a list, and the weight of a title: the first pair that fits is taken. */
const SIZES = [[3, 30], [3, 20], [3, 14], [2, 14], [1, 14], [0, 14]];

const LEFT_OUT = ["bin", "description", "state"];

/** A syllable, a short number, or else one character. */
const PIECE = / ?[A-Z]?[bcdfghlmnprstvw]{0,2}[aeiouy]{1,2}[cdghklmnprst]{0,2}|\d{1,3}|[^]/gu;

/** More tokens than a text is likely to take. Outside ASCII, each byte can be one. */
function weight(text: string): number {
  return (text.match(PIECE) ?? []).reduce(
    (sum, piece) => sum + (piece < "\x80" ? 1 : new TextEncoder().encode(piece).length),
    0,
  );
}

function shortened(title: string, most: number): string {
  let kept = "";
  for (const piece of title.match(PIECE) ?? []) {
    if (weight(kept + piece) > most) return `${kept}...`;
    kept += piece;
  }
  return title;
}

function trimmed(value: unknown, rows: number, titles: number): Json | undefined {
  if (isList(value)) {
    return rows ? value.slice(0, rows).map((row) => trimmed(row, rows, titles) ?? null) : undefined;
  }
  if (!isRecord(value)) return value as Json;
  return Object.fromEntries(
    Object.entries(value).filter(([key]) => !LEFT_OUT.includes(key)).map(([key, inner]) => [
      key,
      key === "title" ? shortened(String(inner), titles) : trimmed(inner, rows, titles),
    ]),
  );
}

function totalWeight(value: unknown): number {
  if (!isList(value) && !isRecord(value)) return 1 + weight(String(value ?? ""));
  return Object.values(value).reduce((sum: number, inner) => sum + totalWeight(inner), 0);
}

function repoHere(context: Context): Repo | undefined {
  try {
    return context.findRepo();
  } catch {
    // The checkout is of another forge, or tea has no login for it.
    return undefined;
  }
}

async function dashboard(context: VerbContext, seconds: number): Promise<Json | undefined> {
  if (!repoHere(context)) return undefined;
  const overdue = new AbortController();
  const timer = setTimeout(() => overdue.abort(), seconds * 1000);
  const { code, data } = await context.program.run(
    [],
    { signal: overdue.signal, progress: () => {} },
  );
  clearTimeout(timer);
  return code === 0 ? data : undefined;
}

export default command({
  summary: "Show a short dashboard; silent without a Gitea checkout or a server",
  scope: "either",
  takes: { full: false, page: false },
  action: "read",
  flags: {
    timeout: { ...globalFlags.timeout, help: `Give up after this long (${DEADLINE_SECONDS})` },
  },
  examples: ["hook"],
  async run({ timeout = DEADLINE_SECONDS }, context): Promise<Reading> {
    const whole = await dashboard(context, timeout);
    if (!whole) return { verbatim: "" };
    const sizes = SIZES.map(([rows, titles]) => trimmed(whole, rows, titles));
    return {
      block: "gitea",
      data: (sizes.find((data) => totalWeight(data) <= MOST_WEIGHT) ?? sizes.at(-1)) as Data,
      hints: [hint(["--help"], "for this Gitea's issues, PRs and CI; it takes gh's commands")],
    };
  },
});

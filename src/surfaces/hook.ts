import {
  command,
  type Data,
  estimateTokens,
  globalFlags,
  hint,
  isList,
  isRecord,
  type Json,
  piecesOf,
  type Reading,
  unlessThrown,
  type VerbContext,
} from "../core/mod.ts";

/** With the program's start and end, this stays under two seconds. */
const DEADLINE_SECONDS = 1.5;

/** The estimated tokens of the values, so that with their keys they stay under 300. */
const MOST_TOKENS = 220;

/** The rows of a list, and the tokens of a title: the first pair that fits is taken. */
const SIZES = [[3, 30], [3, 20], [3, 14], [2, 14], [1, 14], [0, 14]];

const LEFT_OUT = ["bin", "description", "state"];

function shortened(title: string, most: number): string {
  const [head = ""] = piecesOf(title, most);
  return head === title ? title : `${head.trimEnd()}...`;
}

function tokensOf(value: unknown): number {
  if (!isList(value) && !isRecord(value)) return 1 + estimateTokens(String(value ?? ""));
  return Object.values(value).reduce((sum: number, inner) => sum + tokensOf(inner), 0);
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

async function dashboard(context: VerbContext, seconds: number): Promise<Json | undefined> {
  // The checkout may be of another forge, or tea may have no login for it.
  if (!unlessThrown(context.findRepo)) return undefined;
  const signal = AbortSignal.timeout(Math.ceil(seconds * 1000));
  const { code, data } = await context.program.run([], { signal, progress: () => {} });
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
      data: (sizes.find((data) => tokensOf(data) <= MOST_TOKENS) ?? sizes.at(-1)) as Data,
      hints: [hint(["--help"], "for this Gitea's issues, PRs and CI; it takes gh's commands")],
    };
  },
});

import { again, fold, hint, type List, type Method, note, own, slot } from "../../core/mod.ts";
import type { ApiDescription, ApiRoute } from "../../gitea/swagger.ts";

/** Words that say what to do, which summaries spell in many ways. */
const DOING: readonly [RegExp, methods: readonly Method[]][] = [
  [/^(get|list|view|show|read)$/, ["GET"]],
  [/^(post|create|new|add)$/, ["POST", "PUT"]],
  [/^(patch|put|edit|update|change|set)$/, ["PATCH", "PUT"]],
  [/^(delete|remove)$/, ["DELETE"]],
];

const FILLER = /^(a|an|the|of|to|for|from|in|on|my)$/;

const SHORT_FORMS: Readonly<Record<string, string>> = {
  pr: "pull",
  repository: "repo",
  organization: "org",
  organisation: "org",
  webhook: "hook",
};

/** The words of a text, without their endings: `tracked times` is `track` and `time`. */
function stems(text: string): string[] {
  return (fold(text).match(/[\p{L}\d]+/gu) ?? []).filter((word) => !FILLER.test(word)).map(
    (word) => {
      const stem = word.replace(/(?<=..)ies$/, "y").replace(/(?<=ch|sh)es$|(?<=.[^s])s$/, "")
        .replace(/(?<=....)(ing|ed)$/, "");
      return own(SHORT_FORMS, stem) ?? stem;
    },
  );
}

/** How well one word fits a route. The path counts most, and its last word most of all. */
function fit(word: string, { method, path, summary, tags = [] }: ApiRoute): number {
  const inPath = stems(path.replace(/\{.*?\}/g, ""));
  const inSummary = stems(`${summary} ${tags.join(" ")}`);
  const methods = DOING.find(([pattern]) => pattern.test(word))?.[1];
  if (methods) return Number(methods.includes(method)) + Number(inSummary.includes(word));
  if (inPath.includes(word)) return inPath.at(-1) === word ? 4 : 3;
  if (inSummary.includes(word)) return 2;
  return Number(word.length > 3 && [...inPath, ...inSummary].some((one) => one.startsWith(word)));
}

/** The routes that have every word, best first. */
function matchingRoutes({ routes }: ApiDescription, text: string): ApiRoute[] {
  const words = [...new Set(stems(text))];
  const depth = ({ path }: ApiRoute): number => path.split("/").length;
  const rank = (route: ApiRoute, fits: number[]): number =>
    fits.reduce((sum, one) => sum + one, 0) -
    (route.deprecated || route.path.startsWith("admin/") ? 2 : 0);
  return routes.flatMap((route) => {
    const fits = words.map((word) => fit(word, route));
    return fits.length && fits.every(Boolean) ? { route, rank: rank(route, fits) } : [];
  }).sort((a, b) => b.rank - a.rank || depth(a.route) - depth(b.route)).map(({ route }) => route);
}

const FEW_ROUTES = 12;

/** The answer of `api --find`. */
export function foundRoutes(described: ApiDescription, text: string, full: boolean): List {
  const found = matchingRoutes(described, text);
  const rows = found.slice(0, full ? Infinity : FEW_ROUTES)
    .map(({ method, path, summary }) => ({ method, path, summary: summary.split("\n")[0] }));
  return {
    block: "routes",
    rows,
    total: found.length,
    hints: [
      found.length
        ? hint(["api", "--describe", slot("method"), slot("path")], "for a route's parameters")
        : note("A route must have every word: try fewer, or another"),
      rows.length < found.length && again(["--full"], "for all, or add a word"),
    ],
  };
}

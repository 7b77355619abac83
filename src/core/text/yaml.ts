import { defineScalarTag, FAILSAFE_SCHEMA, loadAll, mergeTag, type YAMLException } from "js-yaml";

const MOST_REPAIRS = 1000;

const SCHEMA = FAILSAFE_SCHEMA.withTags(
  mergeTag,
  // A scalar with any tag, such as `!!int 3`, stays text.
  defineScalarTag("", {
    matchByTagPrefix: true,
    resolve: (source) => source,
    identify: () => false,
  }),
);

/** The text without one fault that Go's YAML reader accepts, or undefined for any other fault. */
function repaired(text: string, { reason, mark }: YAMLException): string | undefined {
  if (!mark) return undefined;
  const insert = (at: number, spaces: number): string =>
    text.slice(0, at) + " ".repeat(spaces) + text.slice(at);
  // Inside brackets and quotes, Go accepts any indentation.
  if (reason === "deficient indentation") return insert(mark.position - mark.column, 32);
  // It also accepts a comment with no space before it.
  return /^\S#/.test(text.slice(mark.position - 1, mark.position + 1))
    ? insert(mark.position, 1)
    : undefined;
}

/**
 * The first document of a YAML text, read as leniently as Gitea and tea read it. Every scalar is a
 * string, so that `007` and `on` stay as written.
 */
export function parseYaml(source: string): unknown {
  for (let text = source.replace(/^\ufeff/, ""), repairs = 0;; repairs++) {
    try {
      return loadAll(text, { schema: SCHEMA, json: true })[0];
    } catch (thrown) {
      const next = repairs < MOST_REPAIRS && repaired(text, thrown as YAMLException);
      if (!next) throw thrown;
      text = next;
    }
  }
}

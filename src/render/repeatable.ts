import { secretKeyOf, shellWord, slot, withoutCredentials, type Word } from "../core/mod.ts";

/** The flags whose values are no secret. */
const PLAIN_FLAG = /^(-[rRloF]|--(repo|login|hostname|remote|org|format|timeout|body-file))(=|$)/;

/** A `secret set` with a slot for each word that could be the value, or a part of it. */
function withoutSecret(words: readonly Word[], verb: number): Word[] {
  let named = false;
  return words.flatMap((word, at): Word | Word[] => {
    if (typeof word !== "string" || PLAIN_FLAG.test(word)) return word;
    const before = String(words[at - 1]);
    if (PLAIN_FLAG.test(before) && !before.includes("=")) return word;
    if (/^(-b|--(body|description|value))$/.test(before)) return slot("value");
    const flag = /^(-b(?=.)|--[a-z-]+(?==))/.exec(word)?.[0];
    if (flag) return [flag, slot("value")];
    if (at <= verb || /^(-[a-z]|--[a-z-]+)$/.test(word)) return word;
    const name = !named && /^\w+(?==|$)/.exec(word)?.[0];
    named = true;
    return name === word ? word : name ? [name, "--body", slot("value")] : slot("value");
  });
}

/** An `api` call with a slot for each secret in a field or a header. */
function withoutSecretPairs(words: readonly Word[]): Word[] {
  const line = words.map(String);
  return words.map((word, at) => {
    const flag = /^(-[fFH]|--(raw-field|field|header)(=|$))/;
    const glued = flag.exec(line[at])?.[0] ?? "";
    const isPair = glued || flag.exec(line[at - 1])?.[0] === line[at - 1];
    const key = isPair && secretKeyOf(line[at].slice(glued.length), line);
    return key && !line[at].includes("=@") ? { bare: `${shellWord(glued + key)}<value>` } : word;
  });
}

/** A URL with a slot for its credentials. One that only names a repository or an item needs none. */
function withoutPassword(word: Word, before: Word | undefined): Word {
  if (typeof word !== "string") return word;
  const bare = withoutCredentials(word);
  const isTarget = /^(-[rR]|--repo)$/.test(String(before)) || word.startsWith("--repo=") ||
    (/^http.*\/(issues|pulls?)\/\d+/.test(word) && !String(before).startsWith("-"));
  if (bare === word || isTarget) return bare;
  const [, scheme, rest] = /^(.*?\/\/)(.*)/s.exec(bare)!;
  return { bare: `${shellWord(scheme)}<credentials>${shellWord(`@${rest}`)}` };
}

/** What the caller typed, less what must not be printed. */
export function repeatable(typed: readonly Word[]): Word[] {
  // A name or a value may be any of these words, so neither masking rules the other out.
  const noun = typed.indexOf("secret");
  const verb = noun < 0 ? -1 : typed.indexOf("set", noun);
  const masked = verb < 0 ? typed : withoutSecret(typed, verb);
  const words = typed.includes("api") ? withoutSecretPairs(masked) : masked;
  return words.map((word, at) => withoutPassword(word, words[at - 1]));
}

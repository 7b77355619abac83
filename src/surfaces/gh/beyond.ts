import { flagName, own, type Params } from "../../core/mod.ts";
import type { Habit } from "./adapt.ts";
import FLAGS from "./flags.json" with { type: "json" };
import type { Words } from "./routing.ts";

// The face also takes what only tea-axi has. gh would fail there, so stderr says whose answer it is.

/** gh's flags of the verb, as `-s/--squash`. Undefined where gh has no such verb. */
function flagsInGh(words: readonly string[]): string | undefined {
  return own(FLAGS, words.join(" "));
}

/** The warning for a verb, or for flags, that gh does not have. A habit has those that its help hides. */
export function beyondGh(
  words: readonly string[],
  { flags }: Words,
  params: Params,
  habit: Habit,
): string[] {
  const theirs = flagsInGh(words)?.split(/[ /]/);
  const isOurs = (key: string): boolean =>
    !own(habit.flags, key) && ![flagName(key), params[key].file?.name, ...params[key].aliases ?? []]
      .some((name) => theirs!.includes(`--${name}`));
  const ours = theirs
    ? [...flags.keys()].filter(isOurs).map((key) => `--${flagName(key)}`).join(" or ")
    : words.join(" ");
  return ours ? [`warning: gh has no ${ours} here, so the meaning is tea-axi's`] : [];
}

/** What goes with a verb's help, which is tea-axi's own. */
export function besideHelp(words: readonly string[], { differs }: Habit): string[] {
  const theirs = flagsInGh(words);
  return [
    `warning: This is tea-axi's help, not gh's${theirs ? `, whose flags here are ${theirs}` : ""}`,
    ...differs ? [`What differs from gh: ${differs}`] : [],
  ];
}

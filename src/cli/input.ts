import {
  checkValues,
  type Command,
  flagName,
  flagsOf,
  fullNameOf,
  type globalFlags,
  hint,
  invalid,
  knownFlags,
  Misspelt,
  note,
  type Param,
  type Params,
  type Place,
  type Reference,
  retype,
  sameName,
  sharedParams,
  type Source,
  type Values,
} from "../core/mod.ts";
import { dashed, type Line, quotedStray, type Split, splitArgv, type Typed } from "./argv.ts";
import { checkNoIdleFlag } from "./idle_flags.ts";
import { takeJsonFields } from "./json_fields.ts";

type Globals = Values<typeof globalFlags> & {
  fields?: readonly string[];
  only?: readonly string[];
};

/** A command line, read. */
export interface Input {
  globals: Globals;
  own: Record<string, unknown>;
  /** The repository that `--repo` or an argument names. */
  place: Place | undefined;
  /** Whether some target names no repository, such as a bare number. */
  hasBareTarget: boolean;
}

/** A parameter, what was typed for it, and the object that its value goes into. */
interface Entry {
  key: string;
  param: Param<unknown>;
  into: object;
  name: string;
  typed: Typed | undefined;
}

/** Sorts the words after the verb. `argv` is the whole line, which shows what followed what. */
export function splitFor(
  rest: readonly string[],
  command: Command | undefined,
  argv: readonly string[] = rest,
): Split {
  const split = splitArgv(rest, knownFlags(command));
  if (command) takeJsonFields(argv, command, split);
  return split;
}

function respelt(argv: readonly string[], given: string, meant: string): string[] {
  return argv.map((word) =>
    word === given || word.startsWith(`${given}=`) ? meant + word.slice(given.length) : word
  );
}

/** The words of each positional parameter. One that repeats takes all that are left. */
function assignArgs({ command, split, words }: Line): Map<string, Typed> {
  const left = [...split.positionals];
  const assigned = new Map(
    Object.entries(command.args ?? {}).map(([key, { schema }]) => {
      const values = left.splice(0, schema.type === "array" ? left.length : 1);
      return [key, { values, files: [], dangling: false }];
    }),
  );
  if (!left.length) return assigned;
  // A stray word beside a secret may be a part of it.
  const shown = words[0] === "secret" ? "" : ` ${quotedStray(left[0])}`;
  throw invalid(`Unexpected argument${shown}`, hint([...words, "--help"], "for usage"));
}

function check(param: Param<unknown>, name: string, typed: Typed | undefined, line: Line): void {
  const { values = [], files = [], dangling = false } = typed ?? {};
  if (dangling) throw invalid(`${name} needs a value`);
  if (files.length + Math.min(values.length, 1) > 1) {
    throw invalid(`Give ${name} or --${param.file?.name} once, not both or twice`);
  }
  if (files.includes("")) throw invalid(`--${param.file?.name} must not be empty`);
  if (files.length) return;
  checkValues(param, name, values, note(`Example: tea-axi ${line.command.examples[0]}`));
}

function samePlace(a: Place, b: Place): boolean {
  const servers = [a, b].flatMap(({ server }) => server ? server.host + server.pathname : []);
  return sameName(fullNameOf(a), fullNameOf(b)) && new Set(servers).size < 2;
}

/** Checks every flag and argument, and then reads them. Files and stdin come last. */
export async function readInput(
  line: Line,
  source: Pick<Source, "now" | "readText">,
): Promise<Input> {
  const { command, split, argv } = line;
  if (split.unknown.length) throw invalid("Unknown flag");
  // An empty variable in a shell would turn a trial into a write.
  if (split.beforeDryRun && flagsOf(command).dryRun) {
    const flag = split.beforeDryRun;
    throw invalid(`${flag} needs a value. If --dry-run is the value, write ${flag}=--dry-run`);
  }
  if (split.loose) throw invalid(`A switch takes its value after "=": write ${split.loose}`);
  checkNoIdleFlag(argv, line.words, command, split);
  if (split.jsonFields && !command.fields) {
    throw invalid(
      `${line.words.join(" ") || "The dashboard"} takes no fields after --json`,
      note("Pick a value with -q .name, and put any argument before --json"),
    );
  }
  const input: Input = {
    globals: { json: false, full: false, dryRun: false } as Globals,
    own: {},
    place: undefined,
    hasBareTarget: false,
  };
  const args = assignArgs(line);
  const entries = (params: Params, into: object, isArg = false): Entry[] =>
    Object.entries(params).map(([key, param]) => {
      const name = isArg ? `<${param.label ?? key}>` : dashed(flagName(key));
      return { key, param, into, name, typed: (isArg ? args : split.flags).get(key) };
    });
  const all = [
    ...entries(sharedParams(command), input.globals),
    ...entries(command.args ?? {}, input.own, true),
    ...entries(command.flags ?? {}, input.own),
  ];
  for (const { param, name, typed } of all) check(param, name, typed, line);

  function locate({ place, ...named }: Reference): void {
    if (!place) return void (input.hasBareTarget ||= "number" in named || "head" in named);
    const other = input.place ?? input.globals.repo;
    if (other && !samePlace(other, place)) {
      const [one, two] = [other, place].map(fullNameOf);
      throw invalid(`One call is about one repository, but this names ${one} and ${two}`);
    }
    input.place = { ...place, server: place.server ?? other?.server };
  }

  const files = all.filter(({ typed }) => typed?.files.length);
  const others = all.filter((one) => !files.includes(one));
  for (const { key, param, into, name, typed } of [...others, ...files]) {
    const values = typed?.files.length ? [await source.readText(typed.files[0])] : typed?.values;
    try {
      const value = await param.read(values ?? [], { ...source, name, full: input.globals.full });
      if (param.refers) ([value ?? []].flat() as Reference[]).forEach(locate);
      Object.assign(into, { [key]: value });
    } catch (thrown) {
      if (!(thrown instanceof Misspelt)) throw thrown;
      throw invalid(thrown.message, retype(respelt(argv, thrown.given, thrown.meant)));
    }
  }
  const { since, until } = input.own;
  if (since instanceof Date && until instanceof Date && since > until) {
    throw invalid("--since is later than --until");
  }
  input.place ??= input.globals.repo;
  return input;
}

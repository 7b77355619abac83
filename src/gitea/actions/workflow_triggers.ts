import { isList, isRecord, own, parseYaml } from "../../core/mod.ts";

/** One input of `workflow_dispatch`. */
export interface Input {
  name: string;
  type: string;
  required: boolean;
  default: string | undefined;
  options: string[];
  description: string | undefined;
}

export interface Triggers {
  /** The workflow's own name, if it has one. */
  title?: string;
  events: string[];
  /** The events that only a tag sets off: a release, and a push that filters by tags alone. */
  ofTags: string[];
  inputs: Input[];
  /** Why the file is no YAML, if it is not. */
  fault?: string;
}

function textIn(value: unknown): string | undefined {
  return typeof value === "string" && value !== "" ? value : undefined;
}

function inputOf([name, given]: [string, unknown]): Input {
  const about = isRecord(given) ? given : {};
  return {
    name,
    type: textIn(about.type) ?? "string",
    required: /^(true|yes|on|y)$/i.test(textIn(about.required) ?? ""),
    default: about.default === "~" ? undefined : textIn(about.default),
    options: isList(about.options) ? about.options.map(String) : [],
    description: textIn(about.description),
  };
}

/** What starts a workflow, from its file. */
export function triggersOf(yaml: string): Triggers {
  let file: unknown;
  try {
    // Gitea reads every scalar here as text, so that an option 1.10 stays "1.10".
    file = parseYaml(yaml);
  } catch (thrown) {
    return { events: [], ofTags: [], inputs: [], fault: (thrown as Error).message.split("\n")[0] };
  }
  const { on, name } = isRecord(file) ? file : { on: undefined, name: undefined };
  const inputs = isRecord(on) && isRecord(on.workflow_dispatch) && on.workflow_dispatch.inputs;
  const filters = isRecord(on) && isRecord(on.push) ? Object.keys(on.push) : [];
  const filtersBy = (kind: string): boolean => filters.some((key) => key.startsWith(kind));
  return {
    title: textIn(name),
    ofTags: ["release", ...filtersBy("tags") && !filtersBy("branches") ? ["push"] : []],
    events: isRecord(on) ? Object.keys(on) : [on].flat().flatMap((one) => textIn(one) ?? []),
    inputs: isRecord(inputs) ? Object.entries(inputs).map(inputOf) : [],
  };
}

/** What Gitea's parser demands of a value: a text, a list of one shape, or a map. `*` is any key. */
type Shape = "text" | [Shape] | { [key: string]: Shape };

const TEXTS: Shape = { "*": "text" };
const STEP: Shape = { name: "text", run: "text", uses: "text", shell: "text" };
const WORKFLOW: Shape = {
  name: "text",
  env: TEXTS,
  jobs: { "*": { name: "text", uses: "text", outputs: TEXTS, strategy: {}, steps: [STEP] } },
};

function misshapen(value: unknown, shape: Shape | undefined, path: string): string[] {
  if (!shape || !value) return [];
  if (shape === "text") return typeof value === "string" ? [] : [`${path} must be a text`];
  if (Array.isArray(shape)) {
    if (!isList(value)) return [`${path} must be a list`];
    return value.flatMap((one, index) => misshapen(one, shape[0], `${path}[${index}]`));
  }
  if (!isRecord(value)) return [`${path} must be a map`];
  return Object.entries(value).flatMap(([key, one]) =>
    misshapen(one, own(shape, key) ?? shape["*"], path ? `${path}.${key}` : key)
  );
}

/** Why Gitea cannot run a file that is good YAML, which it tells only an admin. */
export function flawOf(yaml: string): string | undefined {
  const file = parseYaml(yaml) as { jobs?: object };
  return Object.keys(file.jobs ?? {}).length ? misshapen(file, WORKFLOW, "")[0] : "it has no jobs";
}

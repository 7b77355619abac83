import { isList, isRecord, parseYaml } from "../../core/mod.ts";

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
  events: string[];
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
    required: /^true$/i.test(textIn(about.required) ?? ""),
    default: textIn(about.default),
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
    return { events: [], inputs: [], fault: (thrown as Error).message.split("\n")[0] };
  }
  const on = isRecord(file) ? file.on : undefined;
  if (!isRecord(on)) return { events: [on].flat().flatMap((one) => textIn(one) ?? []), inputs: [] };
  const inputs = isRecord(on.workflow_dispatch) ? on.workflow_dispatch.inputs : undefined;
  return {
    events: Object.keys(on),
    inputs: isRecord(inputs) ? Object.entries(inputs).map(inputOf) : [],
  };
}

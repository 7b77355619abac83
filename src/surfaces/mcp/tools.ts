import type { Tool } from "@modelcontextprotocol/server";
import { nouns } from "../../commands/mod.ts";
import { type ActionClass, classesOf, type Json, sharedParams } from "../../core/mod.ts";
import { choicesOf, type Group, loadGroups, type Verb } from "../catalog.ts";
import { isTarget, ownParameters, type Parameter } from "./parameters.ts";

export const INSTRUCTIONS: string = [
  "Each tea_* tool lists action(parameters); * is required, and body may be bodyFile.",
  "repo is owner/name, by default the checkout's.",
  'number is 12 or a URL, number... also "4,7"; without it tea_pr takes this branch.',
  "fields adds columns (a,b); only prints just those.",
  "All take login, json, jq, timeout, help; reads full (uncut), page; writes dryRun.",
  'A parameter that a schema lacks works all the same, or in more:["name=value"].',
  'A hint `tea-axi pr checks 4 --log-failed` is tea_pr {action:"checks",number:4,logFailed:true}.',
].join(" ");

/** Labels that say no more than the parameter's name and type do. */
const OBVIOUS = /^(?!id$)[a-z]+$|^path\|-$/;

/**
 * The verbs of an agent's everyday work. A property costs several times what its name in the
 * description does, so the optional flags of all other verbs are only named there.
 */
const EVERYDAY =
  /^(issue (list|view|create|edit|close|comment|wait)|pr (?!download|checkout|revert)|run (list|view|watch)|commit (create|checks)|repo file|api|status|activity)/;

export function toolName(noun: string): string {
  return `tea_${noun || "dashboard"}`;
}

export function actionName({ name }: Verb): string {
  return name.replace(/[ -]/g, "_");
}

export function shownParameters({ command }: Verb): Parameter[] {
  return ownParameters(command).filter(({ param }) => !param.hidden);
}

/** The parameters that have a property in the schema. */
function typedParameters(verb: Verb): Parameter[] {
  const isEveryday = EVERYDAY.test(verb.words.join(" "));
  return shownParameters(verb).filter(({ name, flag, required }) =>
    !flag || required || name === "body" || isEveryday
  );
}

function typesOf(parameter: Parameter): string[] {
  return isTarget(parameter) ? ["integer", "string"] : [parameter.schema.type];
}

/** One property for all the actions that have a parameter of this name. */
function property(parameters: readonly Parameter[]): Json {
  const types = [...new Set(parameters.flatMap(typesOf))];
  const items = types.includes("array") ? { type: "string" } : undefined;
  return { type: types.length > 1 ? types : types[0], items };
}

/** `list(state=open|closed,limit)`. A switch is marked where another action has text there. */
export function signature(verb: Verb, siblings: readonly Parameter[] = []): string {
  const all = shownParameters(verb);
  const hasBody = all.some(({ name }) => name === "body");
  const parts = all.filter(({ name }) => !hasBody || name !== "bodyFile").map((parameter) => {
    const { name, schema, label = "", required } = parameter;
    const isOdd = schema.type === "boolean" &&
      siblings.some((other) => other.name === name && other.schema.type !== "boolean");
    const form = choicesOf(parameter).join("|") ||
      (label === name ? "" : label.replace(OBVIOUS, ""));
    const several = isTarget(parameter) && schema.type === "array" ? "..." : "";
    return `${name}${several}${required ? "*" : ""}${isOdd ? "=true" : form && `=${form}`}`;
  });
  return `${actionName(verb)}${parts.length ? `(${parts.join(" ")})` : ""}`;
}

function tool({ name, summary }: Group, verbs: readonly Verb[], readOnly: boolean): Tool {
  const possible = ({ command }: Verb): ActionClass[] => readOnly ? ["read"] : classesOf(command);
  const parameters = verbs.flatMap(shownParameters);
  const classes = verbs.flatMap(possible);
  const lines = [...Map.groupBy(verbs, (verb) => possible(verb).join("/"))].map(([kind, some]) =>
    `${kind}: ${some.map((verb) => signature(verb, parameters)).join(" ")}`.replace(/: $/, "")
  );
  const actions = verbs.map(actionName).filter(Boolean);
  const shared = ["repo", "fields"].filter((key) =>
    verbs.some(({ command }) => sharedParams(command)[key])
  );
  const typed = new Set(verbs.flatMap(typedParameters).map(({ name }) => name));
  const own = [...Map.groupBy(parameters, (one) => one.name)].filter(([key]) => typed.has(key))
    .map(([key, some]) => [key, property(some)]);
  const hasMore = parameters.some(({ name }) => !typed.has(name) && !shared.includes(name));
  return {
    name: toolName(name),
    description: [`Gitea: ${summary}`, ...lines].join("\n"),
    inputSchema: {
      type: "object",
      properties: {
        // The description lists the actions, and an enum would be paid for a second time.
        ...actions.length ? { action: { type: "string" } } : {},
        ...Object.fromEntries(shared.map((key) => [key, { type: "string" }])),
        ...Object.fromEntries(own),
        ...hasMore ? { more: { type: "array", items: { type: "string" } } } : {},
      },
      required: actions.length > 1 ? ["action"] : undefined,
    },
    annotations: classes.every((one) => one === "read")
      ? { readOnlyHint: true }
      : { destructiveHint: classes.includes("destructive") },
  };
}

/** A tool for each noun that speaks to Gitea. */
export async function listTools(readOnly: boolean): Promise<Tool[]> {
  return (await loadGroups(nouns)).flatMap((group) => {
    const verbs = group.verbs.filter(({ command }) =>
      !command.unsupported && (!readOnly || classesOf(command).includes("read"))
    );
    return verbs.length ? tool(group, verbs, readOnly) : [];
  });
}

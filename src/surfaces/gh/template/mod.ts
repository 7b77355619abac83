import { type AxiError, invalid, type Json, own, quoted } from "../../../core/mod.ts";
import {
  entriesOf,
  goText,
  isTruthy,
  partNamed,
  templateFunctions,
  type TemplateValue,
} from "./functions.ts";

// The usual part of Go's text/template, for `--template`. Each piece is compiled to a function.

/** The variables, with the value of `.` among them. An inner scope has the outer as its prototype. */
type Variables = Record<string, TemplateValue>;
type Piece<T = TemplateValue> = (scope: Variables) => T;

const STRING = /"(?:[^"\\]|\\.)*"|`[^`]*`/.source;
const ACTION = new RegExp(`\\{\\{(-\\s)?(/\\*[^]*?\\*/|(?:${STRING}|[^"\`])*?)(\\s-)?\\}\\}`);
const WORD = new RegExp(`${STRING}|:=|\\)[\\w.]*|[$\\w.+-]+|\\S`, "g");
const CONSTANTS: Variables = { true: true, false: false, nil: null };

/** Reads a template, and gives what fills it in from a document. */
export function compileTemplate(source: string, now: number): (document: Json) => string {
  const functions = templateFunctions(now);
  // Each action gives four parts: the text before it, its two marks for trimming, and its words.
  const parts = source.split(ACTION);
  let [at, words] = [0, [] as string[]];
  const declared = new Set(["$"]);
  const wrong = (why: string): AxiError => invalid(`--template cannot be read: ${why}`);

  function operand(): Piece {
    const word = words.shift()!;
    if (/^(["`].|-?\d)/s.test(word)) {
      const value = word[0] === "`" ? word.slice(1, -1) : parsedJson(word);
      return () => value;
    }
    if (Object.hasOwn(CONSTANTS, word)) return () => CONSTANTS[word];
    if (!/^[.$(]/.test(word)) return called(word, []);
    const inner = word === "(" ? pipeline() : undefined;
    const path = inner ? words.shift() : word;
    if (!path) throw wrong("a ( is not closed");
    const [name, ...keys] = path.replace(/^\.$/, "").split(".");
    if (name[0] === "$" && !declared.has(name)) throw wrong(`${name} is not declared`);
    return (scope) => keys.reduce(partNamed, inner ? inner(scope) : scope[name || "."]);
  }

  function parsedJson(word: string): Json {
    try {
      return JSON.parse(word.replaceAll("\t", "\\t"));
    } catch {
      throw wrong(`${word} is no text or number`);
    }
  }

  function called(name: string, args: Piece[]): Piece {
    if (args.length && (name === "and" || name === "or")) {
      const decides = (value: TemplateValue): boolean => isTruthy(value) === (name === "or");
      return (scope) =>
        args.slice(1).reduce((value, next) => decides(value) ? value : next(scope), args[0](scope));
    }
    const apply = own(functions, name);
    if (!apply) throw wrong(`${quoted(name)} is not supported`);
    return (scope) => apply(...args.map((one) => one(scope)));
  }

  function pipeline(piped: Piece[] = []): Piece {
    const isName = /^[a-z]/i.test(words[0] ?? "") && !Object.hasOwn(CONSTANTS, words[0]);
    const [name, args] = [isName && words.shift(), [] as Piece[]];
    while (words.length && !/^[|)]/.test(words[0])) args.push(operand());
    if (!name && (args.length !== 1 || piped.length)) throw wrong("one value was expected");
    const stage = name ? called(name, [...args, ...piped]) : args[0];
    return words[0] === "|" && words.shift() ? pipeline([stage]) : stage;
  }

  /** An action's pipeline, and the variables that it declares or assigns. */
  function assignment(): { names: string[]; isNew: boolean; value: Piece } {
    const before = words.splice(0, words.findIndex((word) => /^:?=$/.test(word)) + 1);
    const value = pipeline();
    if (words.length) throw wrong(`${words[0]} was not expected`);
    const names = before.filter((word) => word[0] === "$");
    names.forEach((name) => declared.add(name));
    return { names, isNew: before.at(-1) === ":=", value };
  }

  function control(keyword: string): Piece<string> {
    const [{ names, value }, body] = [assignment(), block()];
    const hasElse = words.shift() === "else";
    const otherwise = !hasElse ? undefined : words.length ? control(words.shift()!) : block();
    if (at > parts.length || words[0] === "else") throw wrong(`${keyword} has no end`);
    return (scope) => {
      const found = value(scope);
      const turns = keyword === "range" ? entriesOf(found) : isTruthy(found) ? [[0, found]] : [];
      if (!turns.length) return otherwise?.(Object.create(scope)) ?? "";
      return turns.map((turn) => {
        const inner: Variables = Object.create(scope);
        names.forEach((name, place) => inner[name] = turn.at(place - names.length));
        return body(Object.assign(inner, keyword !== "if" && { ".": turn[1] }));
      }).join("");
    };
  }

  function printing(): Piece<string> {
    const { names: [name], isNew, value } = assignment();
    return (scope) => {
      if (!name) return goText(value(scope) ?? "<no value>");
      let home = scope;
      while (!isNew && !Object.hasOwn(home, name)) home = Object.getPrototypeOf(home);
      home[name] = value(scope);
      return "";
    };
  }

  /** All up to the next `else` or `end`, whose words are left to be read. */
  function block(): Piece<string> {
    const pieces: Piece<string>[] = [];
    while (at < parts.length) {
      const [plain, trims, action] = parts.slice(at);
      if (plain.includes("{{")) throw wrong("an action is not closed");
      const start = parts[at - 1] ? plain.trimStart() : plain;
      pieces.push(() => trims ? start.trimEnd() : start);
      at += 4;
      words = [...action?.match(WORD) ?? []];
      if (action === undefined || /^(else|end)$/.test(words[0])) break;
      if (action.startsWith("/*")) continue;
      pieces.push(/^(if|with|range)$/.test(words[0]) ? control(words.shift()!) : printing());
    }
    return (scope) => pieces.map((piece) => piece(scope)).join("");
  }

  const whole = block();
  if (at < parts.length) throw wrong(`${words[0]} was not expected`);
  return (document) => {
    try {
      return whole({ ".": document, $: document }) + functions.tablerender();
    } catch (thrown) {
      throw invalid(`--template failed: ${(thrown as Error).message}`);
    }
  };
}

import assert from "node:assert/strict";
import { decode } from "@toon-format/toon";

/** Splits a command line as a shell would, as far as quotes go. An array is taken as it is. */
export function words(line) {
  if (Array.isArray(line)) return line.map(String);
  return [...line.matchAll(/(?:"[^"]*"|'[^']*'|[^\s"'])+/g)]
    .map(([word]) => word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"));
}

/** What one call of tea-axi gave. */
export class Outcome {
  constructor(
    readonly code: number,
    readonly stdout: string,
    readonly requests: string[] = [],
    readonly spawns = [],
    readonly stderr = "",
  ) {}

  /** The answer, or the error, which `-q` and `--json a,b` send to stderr. */
  get said() {
    return this.code === 0 ? this.stdout : this.stdout || this.stderr;
  }

  /** The lines of the help block. */
  get help() {
    return /^help\[\d+\]:\n((?: {2}.*\n)+)$(?![^])/m.exec(this.said)?.[1].trimEnd().split("\n")
      .map((line) => line.slice(2)) ?? [];
  }

  /** The output before the help block. */
  get text() {
    return this.said.replace(/^help\[\d+\]:\n(?: {2}.*\n)+$(?![^])/m, "");
  }

  /** The TOON, and what follows it. A list of TOON's own goes on with an indented line. */
  get #parts() {
    const at = this.text.search(/^(diff\w*\[\d+\]:\n|\w+\[[1-9]\d*\]:\n\d+:)/m);
    return at < 0 ? [this.text, ""] : [this.text.slice(0, at), this.text.slice(at)];
  }

  /** The lines of each block of lines, by its name. Each must have as many as it says. */
  get blocks() {
    const lines = this.#parts[1].split("\n").slice(0, -1);
    const blocks: Record<string, string[]> = {};
    while (lines.length) {
      const head = lines.shift();
      const [, name, count] = /^(\w+)\[(\d+)\]:$/.exec(head) ?? assert.fail(`no block: ${head}`);
      assert.ok(!(name in blocks) && Number(count) <= lines.length, head);
      blocks[name] = lines.splice(0, Number(count));
    }
    return blocks;
  }

  /** The TOON, decoded strictly, or the JSON document. */
  get data() {
    return /^[{[]/.test(this.said) && !/^\[\d+\][:{]/.test(this.said)
      ? JSON.parse(this.said)
      : decode(this.#parts[0], { strict: true });
  }

  /** The requests that are no GET, and tea's own commands. */
  get writes() {
    return this.requests.filter((request) => !request.startsWith("GET "));
  }

  /** Asserts exit 0. */
  ok() {
    assert.equal(this.code, 0, `exit ${this.code}:\n${this.said}`);
    return this;
  }

  /** Asserts an error of the contract, with its exit code. */
  fails(code, message?: RegExp | string) {
    assert.equal(
      this.code,
      code === "VALIDATION_ERROR" ? 2 : 1,
      `exit ${this.code}:\n${this.said}`,
    );
    assert.equal(this.data.code, code, this.said);
    if (typeof message === "string") assert.equal(this.data.error, message);
    else if (message) assert.match(this.data.error, message);
    return this;
  }
}

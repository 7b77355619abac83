import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { ROOT } from "../../scripts/lib/shell.ts";
import { estimateTokens, piecesOf } from "../../src/core/mod.ts";

const between = (from, to) =>
  Array.from({ length: to - from }, (_, at) => String.fromCodePoint(from + at));
const ratio = (text) => estimateTokens(text) / countTokens(text);
const own = (path) => Deno.readTextFileSync(`${ROOT}/${path}`).slice(0, 12_000);

/** Words of random characters, as in a list of hashes. */
function random(alphabet, width, gap = "\n") {
  const all = [...alphabet];
  const pick = (at) => createHash("sha1").update(String(at)).digest().readUInt32BE() % all.length;
  return Array.from(
    { length: 4000 },
    (_, at) => all[pick(at)] + (at % width === width - 1 ? gap : ""),
  ).join("");
}

Deno.test("the estimate is never under a real tokenizer's count", () => {
  const texts = {
    hashes: random("0123456789abcdef", 40),
    shortHashes: random("0123456789abcdef", 7, " "),
    base64: random([...between(65, 91), ...between(97, 123), ..."0123456789+/"], 76),
    letters: random(between(97, 123), 30),
    capitals: random(between(65, 91), 20),
    genes: random("acgt", 60),
    ascii: random(between(32, 127), 60),
    marks: random("!@#$%^&*()[]{};:,.<>?/|~", 50),
    numbers: random("0123456789", 4, ","),
    blanks: random(" \t", 10),
    rareHan: random(between(0x4e00, 0x9fa5), 30),
    hangul: random(between(0xac00, 0xd7a3), 10),
    kana: random(between(0x3041, 0x30ff), 10),
    emoji: random(between(0x1f300, 0x1f64f), 10),
    cyrillic: random(between(0x410, 0x450), 8, " "),
    accents: random(between(0x100, 0x250), 8, " "),
    chinese: "这个改动修复了登录页面在会话过期时崩溃的问题，并添加了测试。\n".repeat(50),
    japanese: "この変更はログイン画面の不具合を修正します。\n".repeat(50),
    finnish: "Tämä muutos korjaa kirjautumissivun kaatumisen istunnon vanhentuessa.\n".repeat(50),
    escapes: "\\u001b[0m".repeat(300),
  };
  for (const [name, text] of Object.entries(texts)) {
    assert.ok(ratio(text) >= 1, `${name}: ${ratio(text)}`);
  }
});

Deno.test("for code and prose, the estimate is over the count and at most twice it", () => {
  for (
    const path of [
      "src/git/diff.ts",
      "install.sh",
      "deno.lock",
      "docs/benchmarks.svg",
      "docs/issues.md",
    ]
  ) {
    const times = ratio(own(path));
    assert.ok(times >= 1 && times <= 2, `${path}: ${times}`);
  }
});

Deno.test("a long text is split inside no character and no access token", () => {
  const token = "0123456789abcdef".repeat(3).slice(0, 40);
  const text = `😀é ${token}, `.repeat(200);
  for (let room = 60; room < 160; room++) {
    const pieces = [...piecesOf(text, room)];
    assert.equal(pieces.join(""), text);
    assert.ok(pieces.every((piece) => piece.isWellFormed() && estimateTokens(piece) <= room));
    assert.equal(pieces.flatMap((piece) => piece.split(token).slice(1)).length, 200);
  }
});

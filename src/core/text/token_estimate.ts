/** For each letter from a to z, the letters that often follow it in English and in code. */
const OFTEN_BEFORE = ("bcdgiklmnprstuvy aeiloruy acehiklortu adeiosu acdeflmnpqrstvwxy aefiortu " +
  "aehirsu aeiot abcdefglmnoprstvz es eis adeilostuy abeimopu acdegiostu bcdfklmnoprstuvw " +
  "aehiloprtu u acdegimnorstuy acehiopstu acehiorstuy abcdeilmnprst aeio aehio pt ops e").split(
    " ",
  );

const COMMON_PAIRS = OFTEN_BEFORE.map((letters) =>
  [...letters].reduce((bits, letter) => bits | 1 << letter.charCodeAt(0) - 97, 0)
);

const isLower = (code: number): boolean => code >= 97 && code <= 122;
const isUpper = (code: number): boolean => code >= 65 && code <= 90;
const isDigit = (code: number): boolean => code >= 48 && code <= 57;

const isMark = (code: number): boolean =>
  code > 32 && code < 127 && !isLower(code | 32) && !isDigit(code);

/** A word starts a token, and so does a pair of letters that words seldom have. */
function letterCost(before: number, code: number, place: number): number {
  if (!place) return isMark(before) ? 0.7 : 1;
  const isCommon = COMMON_PAIRS[(before | 32) - 97] >> (code | 32) - 97 & 1;
  return !isCommon ? 0.9 : isUpper(code) ? 0.4 : place > 3 ? 0.3 : 0.1;
}

/** Outside ASCII, a rare character is a token for each of its bytes. */
function wideCost(code: number): number {
  if (code >= 0x400 && code < 0x460) return 1; // Cyrillic
  if (code >= 0x3000 && code < 0x3100) return 1.5; // Kana, and the punctuation of CJK
  if (code < 0x800 || (code >= 0xd800 && code < 0xe000)) return 2;
  return (code >= 0x4e00 && code < 0xa000) ? 2.2 : 3;
}

/**
 * How many tokens a text is, erring on the high side. It takes one pass and no vocabulary.
 * `tests/render/tokens_test.ts` holds it against a real tokenizer.
 */
export function estimateTokens(text: string): number {
  let total = 0;
  for (let at = 0, before = 10, place = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (isLower(code) || isUpper(code)) {
      place = isUpper(before) || (isLower(before) && isLower(code)) ? place + 1 : 0;
      total += letterCost(before, code, place);
    } else if (isDigit(code)) {
      // Digits go in threes, and take no space before them.
      place = isDigit(before) ? place + 1 : 0;
      total += place % 3 ? 0 : before === 32 ? 2 : 1;
    } else if (code > 127) total += wideCost(code) + (before === 32 ? 0.5 : 0);
    else if (code === 32) total += before !== 32 ? 0 : text.charCodeAt(at - 2) === 32 ? 0.1 : 1;
    else total += isMark(before) && (code === 10 || isMark(code)) ? code === 10 ? 0.4 : 0.7 : 1;
    before = code;
  }
  return total;
}

/**
 * Splits a text into pieces that each cost at most `room`. A piece ends inside no character, and
 * inside no word of an access token's length, which redaction would then miss.
 */
export function* piecesOf(
  text: string,
  room: number,
  costOf: (piece: string) => number = estimateTokens,
): Generator<string> {
  for (let from = 0; from < text.length;) {
    let piece = text.slice(from, from + Math.ceil(room * 4));
    for (let cost; piece.length > 2 && (cost = costOf(piece)) > room;) {
      piece = piece.slice(0, Math.max(2, Math.floor(piece.length * 0.98 * room / cost)));
    }
    if (from + piece.length < text.length) {
      const tail = /(?<=\W)\w+$|[\ud800-\udbff]$/.exec(piece.slice(-100))?.[0] ?? "";
      piece = piece.slice(0, piece.length - tail.length);
    }
    yield piece;
    from += piece.length;
  }
}

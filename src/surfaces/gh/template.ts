import {
  type AxiError,
  invalid,
  isList,
  isRecord,
  type Json,
  own,
  quoted,
} from "../../core/mod.ts";

// The part of Go's templates that scripts use with `--template`: fields, texts and `range`.

type Piece = (value: Json) => string;

const FIELD_PATH = /^(\.|(\.\w+)+)$/;

function unsupported(action: string): AxiError {
  const takes = "--template takes only fields, quoted texts and range … end";
  return invalid(`${takes}, not ${quoted(action)}. Use --jq`);
}

function fieldAt(path: string, value: Json): Json {
  return path.split(".").filter(Boolean).reduce((parent: Json, key) => {
    if (!isRecord(parent)) throw invalid(`--template failed: there is no ${path}`);
    return own(parent as Record<string, Json>, key) ?? null;
  }, value);
}

function printing(action: string): Piece {
  if (/^"([^"\\\p{Cc}]|\\["\\nrt])*"$/u.test(action)) return () => JSON.parse(action);
  if (!FIELD_PATH.test(action)) throw unsupported(action);
  return (value) => {
    const found = fieldAt(action, value) ?? "<no value>";
    if (typeof found !== "object") return String(found);
    throw invalid(`--template failed: ${action} is not one value`);
  };
}

/** Reads a template, and gives what fills it in from a document. */
export function compileTemplate(source: string): Piece {
  // Texts and actions alternate. `{{-` and `-}}` drop the space beside them.
  const parts = source.replace(/\s*\{\{-\s/g, "{{").replace(/\s-\}\}\s*/g, "}}")
    .split(/\{\{\s*(.*?)\s*\}\}/s);
  function block(isInRange: boolean): Piece {
    const pieces: Piece[] = [];
    while (true) {
      const [plain, action] = parts.splice(0, 2);
      if (plain.includes("{{")) throw unsupported(plain);
      pieces.push(() => plain);
      if (action === (isInRange ? "end" : undefined)) break;
      if (action === undefined) throw unsupported("range without end");
      const list = action.replace(/^range\s+/, "");
      pieces.push(list !== action && FIELD_PATH.test(list) ? ranging(list) : printing(action));
    }
    return (value) => pieces.map((piece) => piece(value)).join("");
  }
  function ranging(path: string): Piece {
    const body = block(true);
    return (value) => {
      const rows = fieldAt(path, value) ?? [];
      if (!isList(rows)) throw invalid(`--template failed: ${path} is no list`);
      return rows.map((row) => body(row as Json)).join("");
    };
  }
  return block(false);
}

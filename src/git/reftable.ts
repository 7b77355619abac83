import { type Files, hexOf, readText, textOf } from "../core/mod.ts";

// Git's reftable format: a stack of tables, each of blocks of sorted, prefix-compressed records.

const [DELETION, PEELED, SYMBOLIC] = [0, 2, 3];
const REF_BLOCK = "r".charCodeAt(0);

/** A ref's value as a loose file would hold it. Null is a deletion, and undefined is no record. */
function lookUp(table: Uint8Array, ref: string): string | null | undefined {
  const wanted = new TextEncoder().encode(ref);
  const isFirstVersion = table[4] === 1;
  const idSize = !isFirstVersion && textOf(table.subarray(24, 28)) === "s256" ? 32 : 20;
  let at = isFirstVersion ? 24 : 28;
  const take = (size: number): Uint8Array => table.subarray(at, at += size);
  const number = (from: number, size: number): number =>
    table.subarray(from, from + size).reduce((sum, byte) => sum * 256 + byte, 0);
  const varint = (): number => {
    let value = table[at] & 0x7f;
    while (table[at++] & 0x80) value = (value + 1) * 128 + (table[at] & 0x7f);
    return value;
  };
  // The first block's length takes in the table's header.
  for (let start = 0; table[at] === REF_BLOCK; start = at) {
    const end = start + number(at + 1, 3);
    if (end <= at || end > table.length) break;
    const recordsEnd = end - 2 - 3 * number(end - 2, 2);
    // How many bytes of the last record's name are those of the wanted one.
    let matched = 0;
    for (at += 4; at < recordsEnd;) {
      const [shared, sizeAndType] = [varint(), varint()];
      const [suffix, type] = [take(Math.floor(sizeAndType / 8)), sizeAndType % 8];
      varint();
      const size = type === SYMBOLIC ? varint() : type === DELETION ? 0 : idSize;
      const value = take(size);
      if (type === PEELED) take(idSize);
      if (shared > matched) continue;
      const differs = suffix.findIndex((byte, index) => byte !== wanted[shared + index]);
      matched = shared + (differs < 0 ? suffix.length : differs);
      if (differs >= 0 || matched < wanted.length) continue;
      return type === SYMBOLIC ? `ref: ${textOf(value)}` : hexOf(value) || null;
    }
    for (at = end; table[at] === 0;) at++;
  }
  return undefined;
}

/** Whether this Git folder keeps its refs in reftables. */
export function usesReftable(files: Files, folder: string): boolean {
  return files.info(`${folder}/reftable/tables.list`) !== undefined;
}

/** A commit's id or `ref: <name>`, from the newest table of this Git folder that has the ref. */
export function readReftable(files: Files, folder: string, ref: string): string | undefined {
  const names = readText(files, `${folder}/reftable/tables.list`)?.match(/\S+/g) ?? [];
  for (const name of names.reverse()) {
    const table = files.read(`${folder}/reftable/${name}`);
    const value = table && lookUp(table, ref);
    if (value !== undefined) return value ?? undefined;
  }
  return undefined;
}

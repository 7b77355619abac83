import { crc32 } from "node:zlib";

/** Where it is set, a sweep tries every case in place of a sample, and random tests run longer. */
export const FUZZ = Number(Deno.env.get("TEA_AXI_TEST_FUZZ"));

/** The cases from a start that the seed decides, so that a new verb changes no other's sample. */
export function rotated(cases, seed) {
  const start = crc32(seed) % cases.length;
  return [...cases.slice(start), ...cases.slice(0, start)];
}

/** One of the cases by the seed, or all of them with `TEA_AXI_TEST_FUZZ`. */
export function sampled(cases, seed) {
  return FUZZ ? cases : rotated(cases, seed).slice(0, 1);
}

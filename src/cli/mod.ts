export type { Result } from "../core/mod.ts";
export { run } from "./run.ts";

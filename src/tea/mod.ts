export { createApi } from "./client.ts";
export { type Config, readConfig } from "./config.ts";
export { denoHost } from "./host.ts";
export { Reader } from "./reader.ts";
export { Runner } from "./runner.ts";
export { below, Server } from "./server.ts";
export { DataSupport } from "./compat/data_support.ts";
export { Writer } from "./writer.ts";
export { exitWith, print } from "./process.ts";

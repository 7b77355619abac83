import { AxiError, type ErrorCode, type Json, note, type VerbContext } from "../../core/mod.ts";

/** Runs one of our verbs as the same login, with all of its guards, and gives its JSON. */
export async function runVerb(
  context: VerbContext,
  argv: readonly string[],
  stdin?: string,
): Promise<Json> {
  const { program, api, host } = context;
  const { code, data, help, warnings } = await program.run([
    ...argv,
    "--login",
    api.login.name,
    "--json=true",
  ], {
    signal: program.signal,
    progress: host.progress,
    stdin: stdin === undefined ? undefined : new Blob([stdin]).stream(),
  });
  warnings.forEach((text) => api.warn(text));
  if (!code) return data;
  const failure = data as { error: string; code: ErrorCode };
  throw new AxiError(failure.code, failure.error, help.map(note));
}

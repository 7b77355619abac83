import {
  type Answer,
  asAxiError,
  AxiError,
  type Face,
  globalFlags,
  type Host,
  type Result,
} from "../core/mod.ts";
import { oneLine } from "../render/escape.ts";
import type { Rendered } from "../render/mod.ts";
import { answerTo, renderer } from "./answer.ts";
import { splitArgv } from "./argv.ts";
import { type CallState, carriedBy, repeated } from "./call_state.ts";
import { carry } from "./carry.ts";
import { follow, type Route } from "./dispatch.ts";
import { seemsToWantValue } from "./json_fields.ts";
import { formatOf } from "./style.ts";
import { redacted, withoutTokens } from "./tokens.ts";

const ownFace = (): Promise<typeof import("../surfaces/gh/own_face.ts")> =>
  import("../surfaces/gh/own_face.ts");

/** As much of a command as the words name. */
async function find(argv: readonly string[]): Promise<Route> {
  const found = await follow(argv);
  return "rest" in found ? found : { words: found.words, rest: [...argv] };
}

/** Runs one command line. It never throws, and leaves nothing running. */
export async function run(argv: readonly string[], host: Host, face?: Face): Promise<Result> {
  if (argv[0] === "gh" && !face) {
    const { runAsGh } = await import("../surfaces/gh/face.ts");
    return await runAsGh(argv.slice(1), host, { find, split: splitArgv, run });
  }
  const globals = splitArgv(argv, globalFlags);
  const known: CallState = {
    format: formatOf(globals),
    wantsValue: seemsToWantValue(argv, globals),
    inherited: [],
  };
  const result = (code: Result["code"], rendered: Rendered, answer?: Answer): Result => {
    const tokens = known.config?.tokens ?? [];
    const { stdout, ...rest } = redacted(rendered, tokens);
    const warnings = (answer?.warnings ?? []).map((text) => withoutTokens(text, tokens));
    // The server's own JSON has no place for a warning either.
    const isBare = known.wantsValue || (known.format === "json" && answer && "json" in answer);
    const streams = known.wantsValue && (!answer || known.hasErrors)
      ? { stdout: "", stderr: stdout }
      : {
        stdout,
        stderr: isBare ? warnings.map((text) => `warning: ${oneLine(text)}\n`).join("") : "",
      };
    return { code, ...streams, ...rest, warnings, action: known.action, file: answer?.file };
  };
  const isApi = !face && argv[0] === "api";
  const call = {
    argv,
    asGh: () => run(["gh", ...argv], { ...host, options: { ...host.options, readOnly: true } }),
  };
  try {
    const [answer, rendered] = await answerTo(argv, host, known, { face, run });
    const isApiRead = isApi && known.action === "read";
    const [program] = isApiRead && globals.flags.get("jq")?.values || [];
    const served = program && await (await ownFace()).inPlaceOfAnswer(call, program, answer);
    return served || result(answer.failed ? 1 : 0, rendered, answer);
  } catch (thrown) {
    const cause = asAxiError(thrown);
    const { code, message, help } = cause;
    const isRead = known.action === "read";
    const more = isApi && ["NOT_SUPPORTED", "NOT_FOUND"].includes(code)
      ? (await import("../surfaces/gh/rest/api.ts")).helpForRoute(
        message,
        isRead,
        repeated(argv, known),
      )
      : [];
    const served = !face && known.wantsValue &&
      await (await ownFace()).inPlaceOfError(call, cause, isRead, more);
    if (served) return served;
    const error = new AxiError(code, message, await carry([...more, ...help], carriedBy(known)));
    return result(
      code === "VALIDATION_ERROR" ? 2 : 1,
      (await renderer()).renderError(error, known.format, { argv: repeated(argv, known) }),
    );
  } finally {
    await Promise.all([known.session?.runner.close(), known.jq?.close()]);
  }
}

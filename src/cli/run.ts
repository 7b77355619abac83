import {
  type Answer,
  asAxiError,
  AxiError,
  type Face,
  globalFlags,
  hasStatus,
  type Host,
  knownFlags,
  note,
  type Result,
} from "../core/mod.ts";
import { oneLine } from "../render/escape.ts";
import type { Rendered } from "../render/mod.ts";
import type { Ending } from "../surfaces/gh/adapt.ts";
import type { OwnCall } from "../surfaces/gh/own_face.ts";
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

async function asGh(argv: readonly string[], host: Host, ending?: Ending): Promise<Result> {
  const { runAsGh } = await import("../surfaces/gh/face.ts");
  return await runAsGh(argv, host, { find, split: splitArgv, run }, ending);
}

/** Runs one command line. It never throws, and leaves nothing running. */
export async function run(argv: readonly string[], host: Host, face?: Face): Promise<Result> {
  if (argv[0] === "gh" && !face) return await asGh(argv.slice(1), host);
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
    // A patch, a file and the server's own JSON have no place for a warning either.
    const isBare = known.wantsValue ||
      answer && ("verbatim" in answer || known.format === "json" && "json" in answer);
    const streams = known.wantsValue && (!answer || known.hasErrors)
      ? { stdout: "", stderr: stdout }
      : {
        stdout,
        stderr: isBare ? warnings.map((text) => `warning: ${oneLine(text)}\n`).join("") : "",
      };
    return { code, ...streams, ...rest, warnings, action: known.action, file: answer?.file };
  };
  const isApi = !face && argv[0] === "api";
  const call = (typed = known.split!): OwnCall => ({
    argv,
    typed,
    asGh: (line, ending) =>
      asGh(line, { ...host, options: { ...host.options, readOnly: true } }, ending),
  });
  let isTried = false;
  try {
    if (isApi && globals.flags.has("jq")) {
      const { rest, command } = await find(argv);
      const trying = (await ownFace()).inPlaceOfCall(call(splitArgv(rest, knownFlags(command))));
      isTried = Boolean(trying);
      const served = await trying;
      if (served) return served;
    }
    const [answer, rendered] = await answerTo(argv, host, known, { face, run });
    const ours = result(answer.failed ? 1 : 0, rendered, answer);
    const hasGhsWords = known.split?.flags.has("search") ||
      argv.some((word) => word.includes("github-actions"));
    const mayBeGhs = (isApi || !face && hasGhsWords) && !isTried &&
      known.action === "read" && known.wantsValue;
    return mayBeGhs ? await (await ownFace()).inPlaceOfAnswer(call(), answer, ours) : ours;
  } catch (thrown) {
    const cause = asAxiError(thrown);
    const { code, message, help } = cause;
    const isRead = known.action === "read";
    const more = isApi && hasStatus(cause, 404, 405)
      ? (await import("../surfaces/gh/rest/api.ts"))
        .helpForRoute(code, known.split!.positionals.at(-1)!, isRead, repeated(argv, known))
      : [];
    const served = !face && !isTried && known.wantsValue && known.split &&
      await (await ownFace()).inPlaceOfError(call(), cause, isApi && isRead, more);
    if (served) return served;
    // Where it was not the server that found nothing, the thing may be in what could not be seen.
    const caveats = code === "NOT_FOUND" && !cause.failure ? known.session?.warnings ?? [] : [];
    const hints = [...more, ...help, ...caveats.map((text) => note(text))];
    const error = new AxiError(code, message, await carry(hints, carriedBy(known)));
    return result(
      code === "VALIDATION_ERROR" ? 2 : 1,
      (await renderer()).renderError(error, known.format, { argv: repeated(argv, known) }),
    );
  } finally {
    await Promise.all([known.session?.runner.close(), known.jq?.close()]);
  }
}

import { type Answer, type Data, isList, type Write } from "../core/mod.ts";
import { below } from "../tea/mod.ts";

function describe(write: Write): Data {
  if (!("method" in write)) return { command: ["tea", ...write.command, ...write.args].join(" ") };
  const { method, body, secrets = [], output } = write;
  const hidden = Object.fromEntries(secrets.map((key) => [key, "(hidden)"]));
  const shown = body && !isList(body) ? { ...body, ...hidden } : body;
  return { method, endpoint: below(write.repo, write.endpoint), body: shown, output };
}

/** The answer of `--dry-run`. Of `answer` it keeps the targets that failed, and the warnings. */
export function dryRunAnswer(writes: readonly Write[], answer: Answer): Answer {
  const failures = "rows" in answer ? answer.rows.filter((row) => "error" in row) : [];
  return {
    data: {
      dry_run: true,
      requests: writes.map(describe),
      failed: failures.length ? failures : undefined,
    },
    warnings: answer.warnings,
    failed: answer.failed,
  };
}

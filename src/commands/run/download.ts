import {
  AxiError,
  command,
  globMatcher,
  names,
  note,
  type Outcome,
  pickByName,
  text,
  texts,
  unknownName,
} from "../../core/mod.ts";
import { clobberFlag, toFolder } from "../../domain/downloads/destination.ts";
import { download } from "../../domain/downloads/download.ts";
import { pickRun } from "../../domain/runs/pick.ts";
import { LATEST, locateRun, runTarget } from "../../domain/runs/target.ts";
import { type Artifact, listArtifacts, zipOf } from "../../gitea/actions/artifact.ts";
import { isDone } from "../../gitea/actions/job.ts";
import { getRun } from "../../gitea/actions/run_reads.ts";

function pickArtifacts(
  all: Artifact[],
  named: readonly string[],
  globs: readonly string[],
): Artifact[] {
  if (!named.length && !globs.length) return all;
  const fitting = globs.flatMap((glob) => {
    const found = all.filter(({ name }) => globMatcher(glob)(name));
    if (!found.length) throw unknownName("artifact", glob, all.map(({ name }) => name));
    return found;
  });
  return [...new Set([...pickByName("artifact", named, all, ({ name }) => name), ...fitting])];
}

export default command({
  summary: "Save a run's artifacts, as zips",
  scope: "repo",
  action: "local_mutation",
  args: { id: runTarget(LATEST) },
  flags: {
    name: names("Only this artifact", { short: "n" }),
    pattern: texts("Only those that fit this glob", { short: "p", label: "glob" }),
    dir: text("An existing folder", { short: "D", label: "path" }),
    clobber: clobberFlag,
  },
  examples: ["run download 128 --name coverage --dir reports"],
  async run({ id, name, pattern, dir, clobber }, context): Promise<Outcome> {
    const { repo, host } = context;
    const latest = id ? undefined : await pickRun(context, id);
    const runId = latest?.run.id ?? (await locateRun(context, id!)).id;
    const items = await listArtifacts(repo, runId);
    if (!items.length) {
      const yet = isDone(await getRun(repo, runId)) ? "" : " yet";
      throw new AxiError("NOT_FOUND", `Run ${runId} has no artifacts${yet}`, [
        note("On this server, the API has only those of upload-artifact v4 or later"),
      ]);
    }
    const asked = pickArtifacts(items, name, pattern);
    const wanted = asked.filter(({ expired }) => !expired);
    const expired = `Expired: ${
      asked.filter((one) => one.expired).map((one) => one.name).join(", ")
    }`;
    if (wanted.length < (name.length && !pattern.length ? asked.length : 1)) {
      throw new AxiError("NOT_FOUND", expired);
    }

    const files = wanted.map((one) => one.name.replace(/(\.zip)?$/i, ".zip"));
    const downloads = toFolder(host, dir, files, clobber).map((to, index) => ({
      ...zipOf(wanted[index]),
      missing: `The artifact ${wanted[index].name} is gone`,
      to,
    }));
    return await download(repo, host, downloads, (saved) => ({
      block: "files",
      rows: saved.map(({ shown, size }) => ({ file: shown, bytes: size })),
      total: saved.length,
      warnings: [...latest?.warnings ?? [], ...wanted.length < asked.length ? [expired] : []],
    }));
  },
});

import type { Tea } from "../core/mod.ts";
import type { DataSupport } from "./compat/data_support.ts";
import { FULL_TEA, INSTALL_TEA } from "./install.ts";
import { runTea } from "./run_tea.ts";
import type { Runner } from "./runner.ts";

/** What tea calls itself. A distribution's build may say `development`. */
async function teaVersion(runner: Runner): Promise<string> {
  const { stdout } = await runTea(runner, ["--version"], 10);
  return /version:?\s+(\S+)/i.exec(stdout)?.[1] ?? "unknown";
}

/** Nothing but the version shows this. A tea without one counts as old, which is the safe side. */
function runsGit(version: string): boolean {
  const [number] = /^\d+\.\d+/.exec(version.replace(/^v/, "")) ?? [];
  return number !== undefined && number.localeCompare(FULL_TEA, "en", { numeric: true }) >= 0;
}

/** What verbs may ask about the installed tea. */
export function installedTea(runner: Runner, data: DataSupport): Tea {
  let asked: Promise<string> | undefined;
  const version = (): Promise<string> => asked ??= teaVersion(runner);
  return {
    version,
    has: (feature) => feature === "data" ? data.ask(runner) : version().then(runsGit),
    fullFrom: FULL_TEA,
    install: INSTALL_TEA[0] as Tea["install"],
  };
}

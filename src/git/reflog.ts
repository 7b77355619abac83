import { type Checkout, type Files, readText } from "../core/mod.ts";
import { followRef } from "./refs.ts";

/** One move of a ref. */
interface Move {
  to: string;
  why: string;
}

const PUSH = "update by push";
/** A move that makes a commit, in place of going to one that was there. */
const MAKES_COMMIT = /^(commit|cherry-pick|revert|rebase)\b|: Merge made/;

/** A ref's moves, oldest first. A repository with reftables shows none. */
function movesOf(files: Files, { commonDir }: Checkout, ref: string): Move[] {
  const log = readText(files, `${commonDir}/logs/${ref}`) ?? "";
  return Array.from(log.matchAll(/^\w+ (\w+) [^\t\n]*\t(.*)/gm), ([, to, why]) => ({ to, why }));
}

/** The commits that this repository pushed to the branch that a tracking ref follows. */
export function pushesTo(files: Files, checkout: Checkout, ref: string): string[] {
  return movesOf(files, checkout, ref).filter(({ why }) => why === PUSH).map(({ to }) => to);
}

/** The names below a folder of refs that have a log. */
function loggedNames(files: Files, folder: string): string[] {
  return files.list(folder).flatMap((name) =>
    files.info(`${folder}/${name}`)?.kind === "folder"
      ? loggedNames(files, `${folder}/${name}`).map((rest) => `${name}/${rest}`)
      : name
  );
}

/**
 * The branches of a remote to which commits made on a local branch were pushed, as by
 * `git push origin HEAD:fix`. A reset begins new work. Neither the remote's default branch counts,
 * nor the namesake of another local branch, which may have been cut from this one.
 */
export function namesPushedTo(
  files: Files,
  checkout: Checkout,
  branch: string,
  remote: string,
): string[] {
  const moves = movesOf(files, checkout, `refs/heads/${branch}`);
  const made = moves.slice(moves.findLastIndex(({ why }) => /^(reset|branch):/.test(why)) + 1)
    .filter(({ why }) => MAKES_COMMIT.test(why)).map(({ to }) => to);
  if (!made.length) return [];
  const folder = `refs/remotes/${remote}`;
  const trunk = followRef(files, checkout, `${folder}/HEAD`).name;
  return loggedNames(files, `${checkout.commonDir}/logs/${folder}`).filter((name) =>
    pushesTo(files, checkout, `${folder}/${name}`).some((sha) => made.includes(sha)) &&
    ![trunk, `${folder}/HEAD`].includes(`${folder}/${name}`) &&
    !checkout.commit(`refs/heads/${name}`)
  );
}

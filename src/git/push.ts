import type { Checkout } from "../core/mod.ts";
import { branchOfRef } from "./refs.ts";
import { isTrue } from "./settings.ts";

/** What a refspec makes of a ref, or undefined where it is about others. */
function mapped(refspec: string, ref: string): string | undefined {
  const [from, to = from] = refspec.replace(/^\+/, "").split(":");
  const [before, after] = from.split("*");
  if (after === undefined) return from === ref ? to : undefined;
  if (!ref.startsWith(before) || !ref.slice(before.length).endsWith(after)) return undefined;
  return to.replace("*", () => ref.slice(before.length, ref.length - after.length));
}

/** The name of the branch that a local one tracks. */
export function trackedName({ config }: Checkout, branch: string): string | undefined {
  return branchOfRef(config(`branch.${branch}.merge`));
}

/** The remote that a branch is set to be pushed to, whichever it tracks. */
export function chosenPushRemote({ config }: Checkout, branch: string): string | undefined {
  return config(`branch.${branch}.pushRemote`) ?? config("remote.pushDefault");
}

/** The name that a branch gets on this remote. A push to `refs/for/` leaves it its own. */
export function pushedName(checkout: Checkout, branch: string, remote: string): string {
  const { config, configAll } = checkout;
  const ref = `refs/heads/${branch}`;
  const spellings = [ref, `heads/${branch}`, branch, ...branch === checkout.branch ? ["HEAD"] : []];
  const refspecs = configAll(`remote.${remote}.push`);
  const [target] = refspecs.flatMap((refspec) =>
    (refspec.includes("*") ? [ref] : spellings).flatMap((one) => mapped(refspec, one) ?? [])
  );
  if (target !== undefined) {
    return spellings.includes(target) || /^refs\/(?!heads\/)/.test(target)
      ? branch
      : branchOfRef(target) ?? target;
  }
  const isToTracked = /^(upstream|tracking)$/.test(config("push.default") ?? "") &&
    config(`branch.${branch}.remote`) === remote && !refspecs.length &&
    !isTrue(config(`remote.${remote}.mirror`));
  return isToTracked && trackedName(checkout, branch) || branch;
}

/** Where a plain `git push` takes a branch. Undefined where Git would ask the user to say. */
export function pushDestination(
  checkout: Checkout,
  branch: string,
): { remote: string; name: string } | undefined {
  const { config, remotes } = checkout;
  const tracked = config(`branch.${branch}.remote`);
  const remote = chosenPushRemote(checkout, branch) ?? tracked ??
    (remotes.length === 1 ? remotes[0].name : "origin");
  const name = pushedName(checkout, branch, remote);
  const mode = config("push.default") ?? "simple";
  const isRefused = config(`remote.${remote}.push`) === undefined &&
    (mode === "nothing" ||
      mode === "simple" && remote === tracked && trackedName(checkout, branch) !== name);
  return isRefused ? undefined : { remote, name };
}

/** The local ref that follows a remote's branch. */
export function trackingRef({ configAll }: Checkout, remote: string, name: string): string {
  const refspecs = configAll(`remote.${remote}.fetch`);
  return refspecs.flatMap((one) => one.includes(":") && mapped(one, `refs/heads/${name}`) || [])
    .find((ref) => !branchOfRef(ref)) ?? `refs/remotes/${remote}/${name}`;
}

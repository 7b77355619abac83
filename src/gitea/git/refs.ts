import { at, bareRef, type Repo } from "../../core/mod.ts";

export interface GitRef {
  ref: string;
  object: { sha: string; type?: string };
}

/** The refs that start so below `refs/`, in one request. */
export async function listRefs(repo: Repo, prefix: string): Promise<GitRef[]> {
  return [await repo.find<GitRef[] | GitRef>(at`git/refs/${prefix.split("/")}`) ?? []].flat();
}

/** A ref by its whole name below `refs/`. */
export async function findRef(repo: Repo, name: string): Promise<GitRef | undefined> {
  return (await listRefs(repo, name)).find(({ ref }) => ref === `refs/${name}`);
}

/** The names of all branches, or of all tags. */
export async function namesOfRefs(repo: Repo, kind: "heads" | "tags"): Promise<string[]> {
  return (await listRefs(repo, kind)).map(({ ref }) => bareRef(ref, kind));
}

import { at, type Page, type Repo } from "../../core/mod.ts";

/** Branches, last committed to first. */
export function listBranches(repo: Repo, limit: number): Promise<Page<Branch>> {
  return repo.list(at`branches`, { limit });
}

export interface Branch {
  name: string;
  protected: boolean;
  user_can_push: boolean;
  commit: {
    id: string;
    message: string;
    timestamp: string;
    author: { name: string; username: string };
  };
}

/** The names of all branches, in one request. */
export async function branchNames(repo: Repo): Promise<string[]> {
  const refs = await repo.find<{ ref: string }[]>(at`git/refs/heads`) ?? [];
  return refs.map(({ ref }) => ref.replace("refs/heads/", ""));
}

import { at, type Repo } from "../../core/mod.ts";
import { isPull, type Item } from "./item_list.ts";
import type { Asset } from "../release.ts";

/** The files that are attached to an issue or a PR itself. Only a reply from the issue routes has them. */
export async function attachmentsOf(repo: Repo, item: Item): Promise<Asset[]> {
  return isPull(item) ? await listAttachments(repo, item.number) : item.assets ?? [];
}

export function listAttachments(repo: Repo, number: number): Promise<Asset[]> {
  return repo.whole(at`issues/${number}/assets`);
}

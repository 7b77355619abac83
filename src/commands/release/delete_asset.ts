import {
  AxiError,
  command,
  note,
  type Outcome,
  plan,
  quoted,
  required,
  text,
} from "../../core/mod.ts";
import { tagArg } from "../../domain/releases/flags.ts";
import { deleteAsset, getRelease } from "../../gitea/release.ts";

export default command({
  summary: "Delete an asset",
  scope: "repo",
  action: "destructive",
  args: {
    tag: required(tagArg("The release's tag")),
    name: required(text("The asset's exact name", { label: "name" })),
  },
  examples: ["release delete-asset v1.3.0 app.tar.gz"],
  async run({ tag: { tag: given }, name }, { repo }): Promise<Outcome> {
    const release = await getRelease(repo, given);
    const { tag_name: tag, assets } = release;
    // Gitea lets several assets have one name.
    const named = assets.filter((asset) => asset.name === name);
    if (!named.length) {
      throw new AxiError("NOT_FOUND", `${tag} has no asset ${quoted(name)}`, [
        note(`Assets: ${assets.map((asset) => asset.name).join(", ") || "none"}`),
      ]);
    }
    return plan(
      named.map((asset) => deleteAsset(repo, release, asset)),
      () => ({ block: "release", data: { tag, assets_deleted: named.length } }),
    );
  },
});

import {
  again,
  AxiError,
  command,
  type Outcome,
  plan,
  required,
  texts,
  toggle,
} from "../../core/mod.ts";
import { uploadAssets, uploadsOf } from "../../domain/releases/assets.ts";
import { tagArg } from "../../domain/releases/flags.ts";
import { deleteAsset, getRelease, repoNameOf } from "../../gitea/release.ts";

export default command({
  summary: "Add files to a release",
  scope: "repo",
  action: "remote_mutation",
  actions: ["remote_mutation", "destructive"],
  actionFor: ({ clobber }) => clobber ? "destructive" : "remote_mutation",
  args: {
    tag: required(tagArg("The release's tag")),
    files: required(texts("Files or patterns", { label: "file" })),
  },
  flags: { clobber: toggle("Replace assets of the same name") },
  examples: ["release upload v1.3.0 dist/app.tar.gz --clobber"],
  async run({ tag: { tag: given }, files, clobber }, { repo, host }): Promise<Outcome> {
    const uploads = await uploadsOf(host, files);
    const before = await getRelease(repo, given);
    const tag = before.tag_name;
    // Gitea would keep an old asset beside a new one of the same name.
    const old = before.assets.filter((asset) => uploads.some(({ name }) => name === asset.name));
    const replaced = [...new Set(old.map(({ name }) => name))];
    if (old.length && !clobber) {
      throw new AxiError("CONFLICT", `${tag} already has ${replaced.join(", ")}`, [
        again(["--clobber"], "to replace"),
      ]);
    }
    const deletes = old.map((asset) => deleteAsset(repo, before, asset));
    const assets = uploads.map(({ name, size }) => ({ name, size }));
    const data = { tag, replaced: replaced.length || undefined, assets };
    // Each write is verified before the next, so no old asset goes until its replacement is there.
    const upload = uploadAssets(repo, repoNameOf(before), tag, uploads, before.assets);
    return plan([upload, ...deletes], () => ({ block: "release", data }));
  },
});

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
import {
  assetDeletion,
  checkUploads,
  repoNameOf,
  upload,
  uploadsOf,
} from "../../domain/releases/assets.ts";
import { tagArg } from "../../domain/releases/flags.ts";
import { getRelease } from "../../gitea/release.ts";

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
  async run({ tag: { tag: given }, files, clobber }, { repo, host, dryRun }): Promise<Outcome> {
    const uploads = await uploadsOf(host, files);
    const before = await getRelease(repo, given);
    const tag = before.tag_name;
    // Gitea would keep both.
    const old = before.assets.filter((asset) => uploads.some(({ name }) => name === asset.name));
    const replaced = [...new Set(old.map(({ name }) => name))];
    if (old.length && !clobber) {
      throw new AxiError("CONFLICT", `${tag} already has ${replaced.join(", ")}`, [
        again(["--clobber"], "to replace"),
      ]);
    }
    const deletes = old.map((asset) => assetDeletion(repo, before, asset));
    const assets = uploads.map(({ name, size }) => ({ name, size }));
    const data = { tag, replaced: replaced.length || undefined, assets };
    // An old asset goes only once its replacement is known to be there.
    return plan([upload(repoNameOf(before), tag, uploads), ...dryRun ? deletes : []], async () => {
      checkUploads(uploads, before.assets, await getRelease(repo, tag));
      return plan(deletes, () => ({ block: "release", data }));
    });
  },
});

import {
  again,
  command,
  fileText,
  invalid,
  note,
  type Outcome,
  plan,
  required,
  row,
  slot,
  toggle,
  word,
} from "../../core/mod.ts";
import { deployKeyFields } from "../../domain/settings/access_fields.ts";
import { addDeployKey } from "../../gitea/deploy_key.ts";

export default command({
  summary: "Add a deploy key",
  scope: "repo",
  action: "remote_mutation",
  args: { keyFile: required(fileText("An SSH public key's file")) },
  flags: {
    title: word("By default the key's comment", { short: "t", label: "text" }),
    allowWrite: toggle("It may push too", { short: "w" }),
  },
  examples: ["repo deploy-key add id_ed25519.pub --title deploy"],
  run({ keyFile, title: given, allowWrite }, { repo }): Outcome {
    // No message quotes the file, which may be the private half.
    const [, type, data, comment] =
      /^((?:ssh|ecdsa|sk)-\S+)[ \t]+([\w+/=]+)(?:[ \t]+(.*))?$/.exec(keyFile.trim()) ?? [];
    if (!type) {
      const what = /PRIVATE KEY|^PuTTY/.test(keyFile)
        ? "a private key, which was not sent"
        : "not one SSH public key";
      throw invalid(
        `The file is ${what}`,
        note("Give the .pub file, whose one line starts as ssh-ed25519 does"),
      );
    }
    const title = given ?? comment;
    if (!title) {
      throw invalid("The key has no comment to name it by", again(["--title", slot("text")]));
    }
    return plan(
      [addDeployKey(repo, { title, key: `${type} ${data}`, read_only: !allowWrite })],
      ([key]) => ({
        block: "deploy_key",
        data: row(deployKeyFields, key, ["id", "title", "read_only", "fingerprint"]),
      }),
    );
  },
});

import { item } from "../../core/mod.ts";
import { attachmentDownload } from "../../domain/items/download_verb.ts";
import { getIssue } from "../../gitea/items/issue.ts";

export default attachmentDownload(
  "issue",
  item("issue"),
  ({ repo }, { number }) => getIssue(repo, number, "download"),
);

import { pullTarget } from "../../core/mod.ts";
import { attachmentDownload } from "../../domain/items/download_verb.ts";
import { resolvePull } from "../../domain/targets/pull.ts";

export default attachmentDownload("pr", pullTarget(), resolvePull);

import { aka, field, type Fields } from "../../core/mod.ts";
import type { Organization } from "../../gitea/org.ts";

export const orgFields = {
  name: aka(field((org) => org.username), "login"),
  full_name: field((org) => org.full_name || null),
  visibility: field((org) => org.visibility),
  description: field((org) => org.description || null),
  website: field((org) => org.website || null),
} satisfies Fields<Organization>;

import { field, type Fields, time } from "../../core/mod.ts";
import type { Secret } from "../../gitea/secret.ts";

export const secretFields = {
  name: field((secret) => secret.name),
  description: field((secret) => secret.description || null),
  created: time((secret) => secret.created_at),
} satisfies Fields<Secret>;

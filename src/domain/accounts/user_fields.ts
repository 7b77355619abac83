import { field, type Fields } from "../../core/mod.ts";
import type { User } from "../../gitea/user.ts";

export const userFields = {
  login: field((user) => user.login),
  name: field((user) => user.full_name || null),
  email: field((user) => user.email || null),
  id: field((user) => user.id),
  admin: field((user) => user.is_admin),
  server: field((user) => user.server),
} satisfies Fields<User & { server: string }>;

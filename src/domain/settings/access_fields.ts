import {
  fetched,
  field,
  type Fields,
  joined,
  time,
  withoutCredentials,
  yesNo,
} from "../../core/mod.ts";
import { permissionOf } from "../../gitea/collaborator.ts";
import type { DeployKey } from "../../gitea/deploy_key.ts";
import type { User } from "../../gitea/user.ts";
import type { Webhook } from "../../gitea/webhook.ts";

export const collaboratorFields = {
  login: field((user) => user.login),
  name: field((user) => user.full_name || null),
  permission: fetched((user, repo) => permissionOf(repo, user.login)),
} satisfies Fields<User>;

export const deployKeyFields = {
  id: field((key) => key.id),
  title: field((key) => key.title),
  read_only: yesNo((key) => key.read_only),
  fingerprint: field((key) => key.fingerprint),
  key: field((key) => key.key),
  created: time((key) => key.created_at),
} satisfies Fields<DeployKey>;

/** A service's key may stand in the query of its URL, or as a long, random part of the path. */
function withoutKeys(url: string): string {
  const [, origin, path, rest] = /^(\w+:\/\/[^/?#]*)?([^?#]*)(.*)$/s.exec(withoutCredentials(url))!;
  const shown = path.replace(/[^/]{16,}/g, (part) => /[\dA-Z]/.test(part) ? "(hidden)" : part);
  return `${origin ?? ""}${shown}${rest && `${rest[0]}(hidden)`}`;
}

export const webhookFields = {
  id: field((hook) => hook.id),
  url: field((hook) => withoutKeys(hook.config.url ?? "")),
  events: field((hook) => joined(hook.events?.toSorted() ?? [])),
  active: yesNo((hook) => hook.active),
  type: field((hook) => hook.type),
  branch_filter: field((hook) => hook.branch_filter || null),
  created: time((hook) => hook.created_at),
} satisfies Fields<Webhook>;

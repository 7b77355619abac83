import {
  flagName,
  ifVisible,
  type Json,
  realTime,
  type Repo,
  sameName,
  type VerbContext,
} from "../../../core/mod.ts";
import type { Label } from "../../../gitea/items/label.ts";
import type { Milestone } from "../../../gitea/items/milestone.ts";
import { confirmedOwner } from "../../../gitea/repo.ts";
import { listAssignable, type User } from "../../../gitea/user.ts";

/** How one key of gh's JSON is found. */
export type Getter<E> = ((entity: E, call: ShapeCall) => Json | Promise<Json>) & {
  /** Why the value is only a stand-in, for a warning and for the table of differences. */
  lacking?: string;
};

/** The keys that one of gh's verbs has, in the values, types and nesting of gh's `ExportData`. */
export type Shape<E> = Readonly<Record<string, Getter<E>>>;

export interface ShapeCall {
  context: VerbContext;
  /** The flags of the verb, where the keys are for one. */
  input?: Readonly<Record<string, unknown>>;
  /** The program of `--jq`. */
  query?: string;
}

/** Keys for something that cannot exist on Gitea, so that gh's value for "none" is true. */
export function always(values: Readonly<Record<string, Json>>, lacking?: string): Shape<unknown> {
  const getter = (value: Json): Getter<unknown> => Object.assign(() => value, { lacking });
  return Object.fromEntries(Object.entries(values).map(([key, value]) => [key, getter(value)]));
}

/** Keys for which Gitea has nothing. They have gh's value for "none", and stderr says why. */
export function lacking(why: string, values: Readonly<Record<string, Json>>): Shape<unknown> {
  return always(values, why);
}

/**
 * Keys that Gitea has too: `tagName` is its `tag_name`, and `url=html_url` names another. A time
 * is put in UTC, and gh's `id` is a string.
 */
export function copied(keys: string): Shape<unknown> {
  return Object.fromEntries(
    keys.trim().split(/\s+/).map((pair) => {
      const [key, name = flagName(key).replaceAll("-", "_")] = pair.split("=");
      const spell = name.endsWith("_at") ? utc : key === "id" ? String : undefined;
      const get: Getter<unknown> = (entity) => {
        const value = (entity as Record<string, string>)[name];
        return spell ? spell(value) : value;
      };
      return [key, get];
    }),
  );
}

/** A time as GitHub spells it, in UTC and whole seconds. */
export function utc(time: string | null | undefined): string | null {
  const real = realTime(time);
  return real && new Date(real).toISOString().replace(/\.\d+Z$/, "Z");
}

/** The same where gh prints Go's zero time in place of null. */
export function utcOrZero(time: string | null | undefined): string {
  return utc(time) ?? "0001-01-01T00:00:00Z";
}

/** An id that says where its node is, since a mutation is given nothing else. */
export function nodeId(kind: "I" | "PR" | "PRRT", place: string): string {
  return `${kind}_${btoa(place).replaceAll("=", "")}`;
}

/** Gitea counts issues, PRs and comments apart, so its own ids would be taken for one another. */
export function itemId({ html_url }: { html_url: string }): string {
  const [owner, name, kind, number] = html_url.split("/").slice(-4);
  return nodeId(kind === "pulls" ? "PR" : "I", `${owner}/${name}/${number}`);
}

export function ghUser({ id, login, full_name }: User): Record<string, Json> {
  return { id: String(id), login, name: full_name ?? "" };
}

/** Gitea's own accounts, such as that of Actions, have ids below -1. */
export function ghAuthor(user: User): Json {
  const { id, ...rest } = ghUser(user);
  return { id, is_bot: user.id < -1, ...rest };
}

/** A user in the answer of a search. */
export function foundUser(
  user: User | null | undefined,
  { context }: ShapeCall,
  isOrg = false,
): Json {
  if (!user) return { id: "", is_bot: false, login: "", type: "", url: "" };
  const { id, login } = user;
  const url = `${context.api.login.url}/${login}`;
  return { id: String(id), is_bot: id < -1, login, type: isOrg ? "Organization" : "User", url };
}

export function ghLabel({ id, name, description, color }: Label): Json {
  return { id: String(id), name, description, color };
}

/** GitHub's GraphQL has labels in the order in which they were made, and Gitea by name. */
export function ghLabels(labels: readonly Label[] | null): Json {
  return labels?.toSorted((a, b) => a.id - b.id).map(ghLabel) ?? [];
}

export function ghMilestone({ id, title, description, due_on }: Milestone): Json {
  return { number: id, title, description, dueOn: utc(due_on) };
}

/** Gitea has no such word. Those who can be assigned in a repository are its collaborators. */
export async function association(repo: Repo, user: User | null): Promise<string> {
  if (user && sameName(user.login, await confirmedOwner(repo))) return "OWNER";
  const people = await ifVisible(repo.api, "the collaborators", listAssignable(repo));
  return people?.some(({ id }) => id === user?.id) ? "COLLABORATOR" : "NONE";
}

/** These keys of an entity, in the order of Go's maps. */
export async function exported<E>(
  shape: Shape<E>,
  entity: E,
  keys: readonly string[],
  call: ShapeCall,
): Promise<Record<string, Json>> {
  return Object.fromEntries(
    await Promise.all(
      keys.toSorted().map(async (key) => {
        const get = shape[key];
        if (get.lacking) call.context.api.warn(`${key} is not filled in: ${get.lacking}`);
        return [key, await get(entity, call)];
      }),
    ),
  );
}

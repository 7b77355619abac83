import {
  at,
  AxiError,
  type Client,
  created,
  findByName,
  firstOf,
  hasStatus,
  type Hint,
  hint,
  ifVisible,
  invalid,
  pickByName,
  prefetch,
  quoted,
  type Repo,
  type RequestWrite,
  sameName,
  splitNames,
  unlessForbidden,
  updated,
  type Write,
} from "../../core/mod.ts";
import { removal } from "../removal.ts";
import { confirmedOwner, mayBeOrgOwned } from "../repo.ts";

export interface Label {
  id: number;
  name: string;
  color: string;
  description: string;
  exclusive: boolean;
  is_archived?: boolean;
  url: string;
}

const nameOf = (label: Label): string => label.name;

export function isOrgLabel({ url }: Label): boolean {
  return /\/api\/v1\/orgs\/[^/]+\/labels\/\d+$/.test(url);
}

/** A name as a positional word of a suggested command. */
function asArgument(name: string): string[] {
  return name.startsWith("-") ? ["--", name] : [name];
}

export function repoLabels(repo: Repo): Promise<Label[]> {
  return repo.whole(at`labels`);
}

async function labelsOfOwner(repo: Repo): Promise<Label[] | undefined> {
  const { api } = repo;
  const endpoint = at`orgs/${repo.currentOwner()}/labels`;
  return await api.find(endpoint) === undefined ? undefined : await api.whole<Label>(endpoint);
}

/** Undefined where the repository's owner is no organisation. A former owner's are not its labels. */
export async function findOrgLabels(repo: Repo): Promise<Label[] | undefined> {
  prefetch(labelsOfOwner(repo));
  await confirmedOwner(repo);
  return await labelsOfOwner(repo);
}

/** The labels of the organisation that owns the repository. A user has none. */
export async function orgLabels(repo: Repo): Promise<Label[]> {
  const isMine = (): boolean => sameName(repo.currentOwner(), repo.api.login.user ?? "");
  if (!isMine()) prefetch(labelsOfOwner(repo));
  // Every caller reads the repository's own labels too, and their links confirm its name.
  await unlessForbidden(repoLabels(repo).then(repo.confirmName), undefined);
  if (isMine()) return [];
  try {
    return await labelsOfOwner(repo) ?? [];
  } catch (thrown) {
    // A token without the organisation scope is refused for a user too.
    if (hasStatus(thrown, 403) && !await mayBeOrgOwned(repo)) return [];
    throw thrown;
  }
}

/** For a read, which can go on without the organisation's labels and then says so. */
export async function visibleLabels(repo: Repo): Promise<{ labels: Label[]; isAll: boolean }> {
  // The warning names the present owner, which is known once this read has ended.
  const reading = orgLabels(repo);
  const [own] = await Promise.all([repoLabels(repo), reading.catch(() => {})]);
  const shared = await ifVisible(repo.api, `the labels of ${repo.currentOwner()}`, reading);
  return { labels: [...own, ...shared ?? []], isAll: shared !== undefined };
}

/** The repository's labels, and then its organisation's. */
export async function allLabels(repo: Repo): Promise<Label[]> {
  return (await Promise.all([repoLabels(repo), orgLabels(repo)])).flat();
}

/** The labels that a name stands for. Gitea lets several share one, and they count as one label. */
export function labelsNamed(name: string, known: readonly Label[]): Label[] {
  const first = findLabel(name, known);
  return known.filter((label) => label.name === first?.name);
}

export function findLabel(name: string, known: readonly Label[]): Label | undefined {
  return findByName(name, known, nameOf);
}

/** Whether a name is no label's exactly, and that of several in other letter cases. */
export function isAmbiguous(name: string, known: readonly Label[]): boolean {
  const spellings = spellingsOf(name, known);
  return spellings.length > 1 && !spellings.includes(name);
}

function spellingsOf(name: string, known: readonly Label[]): string[] {
  return [...new Set(known.map(nameOf))].filter((one) => sameName(one, name));
}

/** Refuses such a name, by which a write would take a label by chance. */
export function checkSpelling(name: string, known: readonly Label[]): void {
  if (!isAmbiguous(name, known)) return;
  const names = spellingsOf(name, known).map((one) => quoted(one)).join(" or ");
  throw invalid(`The label ${quoted(name)} may be ${names}: give its exact name`);
}

/** The names in a flag's values. A comma separates them, unless one of these labels has it. */
export function splitLabels(values: readonly string[], known: readonly Label[]): string[] {
  return splitNames(values, (name) => findLabel(name, known) !== undefined);
}

/** Whether each name in a flag's values is one of these labels', in its own letter case. */
export function areExact(values: readonly string[], known: readonly Label[]): boolean {
  return splitLabels(values, known).every((name) => findLabel(name, known)?.name === name);
}

/** The names among a flag's values that none of these labels has. */
export function unknownLabels(values: readonly string[], known: readonly Label[]): string[] {
  return splitLabels(values, known).filter((name) => !findLabel(name, known));
}

/**
 * The labels among which to look for a flag's values. The organisation's are read only for a name
 * that none of the repository's own has exactly.
 */
export async function labelsFor(repo: Repo, values: readonly string[]): Promise<Label[]> {
  if (!values.length) return [];
  const own = await repoLabels(repo);
  if (areExact(values, own)) return own;
  const [unknown] = unknownLabels(values, own);
  const shared = await orgLabels(repo).catch((thrown) => {
    if (!hasStatus(thrown, 403)) throw thrown;
    if (unknown === undefined) return [];
    const label = `The label ${quoted(unknown)}`;
    const message =
      `${label} is not the repository's own, and may be one of ${repo.currentOwner()}'s`;
    throw new AxiError("FORBIDDEN", `${message}: ${thrown.message}`, thrown.help);
  });
  return [...own, ...shared];
}

/** The labels that the values of a flag name. An unknown one is an error, with `help`. */
export async function pickLabels(
  repo: Repo,
  values: readonly string[],
  help = (name: string): Hint[] => [hint(["label", "create", ...asArgument(name)], "to make it")],
): Promise<Label[]> {
  const known = await labelsFor(repo, values);
  for (const name of splitLabels(values, known)) checkSpelling(name, known);
  // tea 0.12 adds all labels of a name, so an exclusive one among them displaces its rivals.
  return pickByName("label", values, known, nameOf, help).map((first) =>
    labelsNamed(first.name, known)
      .find((one) => scopeOfLabel(one) && isOrgLabel(one) === isOrgLabel(first)) ?? first
  );
}

/** The scope of which an item can have only one label. */
export function scopeOfLabel(
  { name, exclusive }: Pick<Label, "name" | "exclusive">,
): string | undefined {
  return exclusive ? /^(.+)\/[^/]+$/.exec(name)?.[1] : undefined;
}

/** Refuses two labels of one exclusive scope, of which Gitea would keep one. */
export function checkScopes(labels: readonly Label[]): void {
  for (const [scope, [one, other]] of Map.groupBy(labels, scopeOfLabel)) {
    if (!scope || !other) continue;
    const names = `${quoted(one.name)} and ${quoted(other.name)}`;
    throw invalid(`The labels ${names} exclude each other: give one`);
  }
}

/** Where labels are kept: in a repository, or in its organisation. */
export interface LabelOwner {
  client: Client;
  path: readonly string[];
}

export function ownerOf(repo: Repo, org = false): LabelOwner {
  return org
    ? { client: repo.api, path: ["orgs", repo.currentOwner(), "labels"] }
    : { client: repo, path: ["labels"] };
}

export type LabelBody = Partial<
  Pick<Label, "name" | "color" | "description" | "exclusive" | "is_archived">
>;

const CHECK = hint(["label", "list", "--fields", "color,description"], "to check");
const DEFAULT_COLOR = "ededed";

export function createLabel(owner: LabelOwner, fields: LabelBody): RequestWrite<Label> {
  const { client, path } = owner;
  const body = { ...fields, color: fields.color ?? DEFAULT_COLOR };
  const same = ({ name }: Label): boolean => sameName(name, fields.name!);
  return client.write<Label>("POST", at`${path}`, body, {
    what: `create the label ${fields.name}`,
    check: CHECK,
    expects: created(fields),
    twins: {
      earlier: async (made) => firstOf(await client.whole<Label>(at`${path}`), made, same),
      undo: (made) => deleteLabel(owner, made),
    },
  });
}

export function editLabel(
  { client, path }: LabelOwner,
  old: Label,
  fields: LabelBody,
): Write<Label> {
  // Gitea takes a label out of the archive unless each edit says otherwise.
  const body = { ...fields, is_archived: old.is_archived || undefined };
  return client.write("PATCH", at`${path}/${old.id}`, body, {
    what: `edit the label ${old.name}`,
    check: CHECK,
    expects: updated(fields),
  });
}

export function deleteLabel({ client, path }: LabelOwner, label: Label): Write<null> {
  return removal(client, at`${path}/${label.id}`, `delete the label ${label.name}`, CHECK);
}

/** The names of what a write asked for and the server does not show. */
type Unmet = readonly string[] | Promise<readonly string[]>;

/** What a write must bring about. The executor checks it, since Gitea drops things in silence. */
export interface Expectation<T> {
  /**
   * Whether success may be status 200. tea follows a renamed repository's redirect as a GET, so
   * such a write must first confirm the repository's name, which may cost a request.
   */
  allows200: boolean;
  /** It may read the server again, or throw an error that says more. */
  unmet(reply: T): Unmet;
}

/** The fields that a reply must have, or a function that finds what it lacks. */
type Stored<T> = Partial<T> | ((reply: T) => Unmet);

function expecting<T>(allows200: boolean, stored: Stored<T>): Expectation<T> {
  const unmet = typeof stored === "function"
    ? stored
    : (reply: T): string[] => differences(reply as T & object, stored as Partial<T & object>);
  return { allows200, unmet };
}

/** For a write that answers 201 or 204, never 200, and must have stored these values. */
export function created<T>(stored: Stored<NoInfer<T>>): Expectation<T> {
  return expecting<T>(false, stored);
}

/** For a write that may answer 200, and must have stored these values. */
export function updated<T>(stored: Stored<NoInfer<T>>): Expectation<T> {
  return expecting<T>(true, stored);
}

/** For a write, such as a deletion, whose status 201 or 204 is all the proof that there is. */
export const confirmedByStatus: Expectation<unknown> = { allows200: false, unmet: () => [] };

/** For one of several writes whose joint result the plan's judge reads back. */
export const checkedByJudge: Expectation<unknown> = { allows200: true, unmet: () => [] };

/** The names of the fields in which something is not as wanted. */
export function differences<T extends object>(stored: T, wanted: Partial<NoInfer<T>>): string[] {
  return Object.entries(wanted)
    .filter(([key, value]) => value !== undefined && stored[key as keyof T] !== value)
    .map(([key]) => key);
}

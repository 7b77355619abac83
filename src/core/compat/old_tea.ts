/** The part of a write that exists only for tea 0.12. It ends with tea 0.15, which has `api -d`. */
export interface OldTeaOptions<Command, Step, T> {
  /**
   * tea's own command for the whole write. `link` finds the new thing's number in what it prints,
   * and the read stands for the reply.
   */
  byCommand?: Command & { link: RegExp; read(number: number): Promise<T> };
  /**
   * For a body with lists, which would take its texts into the URL: the body without them, their
   * names, the writes that then add them, and the read that stands for the reply.
   */
  inSteps?: {
    first: Record<string, string | number | undefined>;
    lists: readonly string[];
    later(made: T): (Step | undefined)[];
    read(made: T): Promise<T>;
  };
  /**
   * For a body that no query can carry: what tea 0.12 then cannot do, or its own command for the
   * same change. The reply to that command is null.
   */
  onOldTea?: Command | string;
}

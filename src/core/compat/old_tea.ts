/** The part of a write that exists only for tea 0.12. It ends with tea 0.15, which has `api -d`. */
export interface OldTeaOptions<Command> {
  /**
   * For a body that no query can carry: what tea 0.12 then cannot do, or its own command for the
   * same change. The reply to that command is null.
   */
  onOldTea?: Command | string;
}

/** Whole lines, each with its line end, that a page keeps together where they fit. */
export interface Section {
  text: string;
  /** What a page that starts here is in the middle of, such as a file of a diff. */
  within?: string;
  /** The same for a page that starts at a later line of this section. */
  inside?: string;
}

/**
 * A diff, a log or a file. Wherever it stands in an answer, it is printed after the TOON as
 * `name[N]:` and N lines. Each line must begin with its number, or as a line of a Git diff does.
 */
export class LineBlock {
  constructor(
    /** Letters, digits and underscores. Several blocks of one answer need different names. */
    readonly name: string,
    readonly sections: () => Iterable<Section>,
  ) {}
}

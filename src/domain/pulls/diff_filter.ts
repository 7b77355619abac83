import { concat, type Data, globMatcher, texts, unknownName } from "../../core/mod.ts";
import { bytesByFile, type ChangedFile, type FileDiff, filesIn, pathsOf } from "../../git/diff.ts";
import { foldersOf } from "../../git/path.ts";

/**
 * As in Git's pathspecs, a folder stands for all below it, and `*` crosses slashes. An accent may be
 * a character of its own on either side, as in a name from macOS.
 */
function pathMatcher(given: string): (path: string) => boolean {
  const wanted = given.normalize().replace(/^\.?\//, "").replace(/\/$/, "");
  const fits = globMatcher(wanted.replaceAll("**/", "{,*/}"));
  return (spelt) => {
    const path = spelt.normalize();
    return /^\.?$/.test(wanted) || `${path}/`.startsWith(`${wanted}/`) || fits(path);
  };
}

/** As in a .gitignore, a glob may fit a folder, and one without a slash fits at any depth. */
function exclusionMatcher(given: string): (path: string) => boolean {
  const fits = pathMatcher(given);
  const fitsBelow = (path: string): boolean =>
    !/\/./.test(given) && foldersOf(path).some(({ length }) => fits(path.slice(length + 1)));
  return (path) => [path, ...foldersOf(path)].some((one) => fits(one) || fitsBelow(one));
}

/** The flags that choose among the files of a diff. */
export const diffFilterFlags = {
  file: texts("Only these paths or globs", { label: "path" }),
  exclude: texts("Name these files, and do not show them", { short: "e", label: "glob" }),
};

/** The files of a diff that the caller chose. */
export interface ChosenDiff<File = FileDiff> {
  files: File[];
  /** The paths that `--exclude` took out. */
  excluded: string[];
  /** Facts about the diff, for the answer. */
  about?: Data;
  warnings?: string[];
}

/** What `--file` and `--exclude` mean. */
export class DiffFilter {
  readonly #wanted: ((path: string) => boolean)[];
  readonly #unwanted: ((path: string) => boolean)[];

  constructor(readonly file: readonly string[], exclude: readonly string[]) {
    this.#wanted = file.map(pathMatcher);
    // A comma outside braces may separate patterns, as it does for gh, or be part of a name.
    const patterns = exclude.flatMap((one) => [one, ...one.match(/(?:\{[^}]*\}|[^,])+/g) ?? []]);
    this.#unwanted = [...new Set(patterns.map((one) => one.trim()))].filter(Boolean).map(
      exclusionMatcher,
    );
  }

  /** Whether `--file` leaves this path in. A renamed file goes by either of its paths. */
  #chooses(file: ChangedFile): boolean {
    return !this.file.length || this.#wanted.some((fits) => pathsOf(file).some(fits));
  }

  shows(file: ChangedFile): boolean {
    return this.#chooses(file) && !this.#unwanted.some((fits) => fits(file.path));
  }

  /** The first `--file` that fits none of these files. */
  unmatched(files: readonly ChangedFile[]): string | undefined {
    const paths = files.flatMap(pathsOf);
    return this.file.find((_, at) => !paths.some(this.#wanted[at]));
  }

  /** It refuses a `--file` that fits none of the changed paths, nor one of the `others`. */
  divide<File extends ChangedFile>(
    all: readonly File[],
    others: readonly ChangedFile[] = [],
  ): ChosenDiff<File> {
    const known = [...all, ...others];
    const unmatched = this.unmatched(known);
    if (unmatched !== undefined) {
      throw unknownName("changed file", unmatched, [...new Set(known.flatMap(pathsOf))]);
    }
    const left = all.filter((file) => this.#chooses(file) && !this.shows(file));
    return {
      files: all.filter((file) => this.shows(file)),
      excluded: left.map(({ path }) => path),
    };
  }

  /** The bytes of a patch that belong to the files that are shown. */
  patch(whole: Uint8Array): Uint8Array {
    if (!this.file.length && !this.#unwanted.length) return whole;
    const all = filesIn(whole);
    const kept = new Set(this.divide(all).files);
    return concat(bytesByFile(whole).filter((_, at) => kept.has(all[at])));
  }
}

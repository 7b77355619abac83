import { type FileDiff, pathsOf } from "./diff.ts";

const LOCK_FILES = new Set([
  "package-lock.json",
  "npm-shrinkwrap.json",
  "pnpm-lock.yaml",
  "packages.lock.json",
  "Package.resolved",
  "go.sum",
  "go.work.sum",
  ".terraform.lock.hcl",
]);

const BY_ENDING =
  /\.(lock|lockfile|min\.js|min\.css|js\.map|css\.map|pb\.(go|cc|h))$|_pb2(_grpc)?\.pyi?$/;

/** Go's convention and Meta's, in a comment on a line that the file has after the change. */
const MARK =
  /(?<=\n)[+ ][^\S\n]*(\/\/|#|\/?\*+|--)[^\S\n]*(Code generated .* DO NOT EDIT|@generated\b)/;

function isGeneratedName(path: string): boolean {
  return LOCK_FILES.has(path.slice(path.lastIndexOf("/") + 1)) || BY_ENDING.test(path);
}

/**
 * Whether a tool wrote this file, going by its name or by a mark at its top. A name or a mark that
 * this very change gives an older file does not count, since it could hide anything.
 */
export function isGenerated(file: FileDiff): boolean {
  if (pathsOf(file).every(isGeneratedName)) return true;
  const { status, spans, top } = file;
  const mark = spans.new[0]?.[0] === 1 && MARK.exec(top)?.[0];
  return mark ? status === "added" || mark[0] !== "+" : false;
}

// The lines with which runners frame a job's steps: act_runner, Gitea's later runner, which follows
// GitHub's, and Forgejo's.

export type Marker =
  /** A step begins. */
  | "start"
  /** A step begins with the echo of its script, up to the end of the group. */
  | "script"
  | "group"
  | "endgroup"
  | "passed"
  | "failed"
  /** The step that failed has `continue-on-error`. */
  | "forgiven"
  /** The steps are over. */
  | "over";

const MARKERS: readonly [Marker, RegExp][] = [
  [
    "over",
    /^(?:(?:⭐ +)?Run Post |(?:✅ +)?Success - Post |⭐ +Run Complete job|Post job cleanup|Cleaning up (?:container for job|orphan processes)|🏁 +Job |(?:::group::|##\[group\])(?:Run Post|Post Run) )/,
  ],
  ["start", /^(?:⭐ +Run |Complete job name: )/],
  ["script", /^(?:::group::|##\[group\])Run /],
  ["group", /^(?:::group::|##\[group\])/],
  ["endgroup", /^(?:::endgroup::|##\[endgroup\])/],
  ["passed", /^(?:✅ +)?Success - (?:Main |Pre |Set up job)/],
  ["forgiven", /^(?:Failed but continue next step|⚙️? \[runner\]: .*continue-on-error is true)/],
  [
    "failed",
    /^(?:(?:❌ +)?Failure - (?:Main |Pre |Post |Set up job)|(?:##\[error\])?exitcode '\d+': failure|⚙️? \[runner\]: (?:exit|RUN |this step|context )|(?:❗ +)?(?:::error::|##\[error\]|Error: )?Process completed with exit code [1-9])/,
  ],
];

const ANY_MARKER = new RegExp(`^(?:${MARKERS.map(([, { source }]) => source.slice(1)).join("|")})`);

/** What a line of the runner's own says of the steps. */
export function markerOf(text: string): Marker | undefined {
  // act puts `[workflow/job]` before its lines.
  const line = text.trimStart().replace(/^\[[^\]/]{1,80}\/[^\]]{1,80}\] +/, "");
  return ANY_MARKER.test(line) ? MARKERS.find(([, pattern]) => pattern.test(line))?.[0] : undefined;
}

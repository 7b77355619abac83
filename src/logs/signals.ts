// What one line of a log says about a failure. These go by the wording that tools have in common.

export type Signal =
  /** A test or a task has passed. */
  | "pass"
  /** What went wrong just before is tried again, or ignored. */
  | "retry"
  /** Names what failed: a test, a task. */
  | "heading"
  /** Says what is wrong, in a tool's fixed form. */
  | "cause"
  /** Sounds like trouble. */
  | "trouble"
  /** A detail of a failure, such as the two sides of an assertion or a place in a file. */
  | "detail"
  /** Only says that something failed. */
  | "verdict"
  /** Never worth showing: a library's stack frame, a rule, advice. */
  | "noise"
  | "warning"
  | "plain";

const any = (flags: string, ...parts: RegExp[]): RegExp =>
  new RegExp(parts.map(({ source }) => source).join("|"), flags);

/** What docker, compose, a monorepo's runner or a tool's frame puts before another tool's line. */
const PREFIX =
  /^(?:#\d+ (?:\d+\.\d+ )?|[\w.-]+ +\| (?=\D)|@?[\w/.-]+:[a-z:-]+: (?! *$)|npm (?:ERR!|error) ?|remote: |[│|] |\[(?!(?:error|warn(?:ing)?|info|debug|notice|command)\])[a-z\d][\w:@/.-]*\] )/;

const PASS = any(
  "",
  /^(?:[✓✔√✅]|PASS(?:ED)?\b|[Pp]assed\b|ok\b|--- (?:PASS|SKIP)|\[ +(?:OK|PASSED) +\]|\(pass\))/,
  /(?:\.\.\. ?(?:ok|[Pp]assed)|\bPASSED|\bX(?:FAIL|PASS)|\bSKIPPED)\b|^\S{1,40} +[✓✔] /,
  /\bFailures: 0, Errors: 0\b/,
);

/** Progress, in which a name may well be "error". */
const PROGRESS = any(
  "",
  /^(?:=== (?:RUN|PAUSE|CONT|NAME)|\[ RUN|# Subtest|\++ |\$ |\[command\]|::debug::|##\[debug\])/,
  /^(?:\[INFO\] |go: )?(?:[Dd]ownload|Compil|Check|Collect|Install|Unpack|Fetch|Runn|[Cc]opy)(?:ing|ed) (?!.*\b(?:failed|FAILED)\b)/,
  /^(?:checking |-- (?:Performing|Looking|Check)|evaluating expression|expression '|Non-terminating)/,
  /^(?:>? ?\d+ +\||(?:echo|if|except|catch|raise|throw|def|return) )/,
);

const NOISE = any(
  "",
  /^(?:\[\w+\])?[\s\-=_*~^|─━⎯╷╵│.]*$/,
  /^(?:at |❯ |File "|from |# |\/).{0,200}?(?:node:|node_modules|<anonymous>\)$|(?:site|dist)-packages|\/usr\/(?:local\/)?(?:lib|go)\b|\/rustc\/|\/gems\/)/,
  /^at (?:java|jdk|sun|org\.(?:junit|apache|gradle|springframework)|System|Microsoft)\b|^\.\.\. \d+ more/,
  // act_runner prints these before the first step as well as after the last, so they mark nothing.
  /^Cleaning up (?:services|network) for job /,
  /^(?:\S+\(version:\S+\) received task |workflow prepared$|🚀 +Start image=|🐳 +docker )/,
  /A complete log of this run|[Rr]e-run Maven|\[Help \d\] http|^(?:\[ERROR\] )?For more information|RUST_BACKTRACE|^> Run with --|^\* Try:|^info Visit /,
);

const RETRY =
  /\b(?:retrying|will retry|trying again|attempt \d+ ?(?:of|\/)|RERUN|ignoring|falling back|continuing|non-fatal)\b| \((?:ignored|expected)\)/i;
const GIVING_UP =
  /giving up|gave up|exhausted|exceeded|after (?:retrying|\d+ (?:attempts|retries|tries))/i;

const WARNING = any(
  "",
  /^(?:npm )?\W{0,3}(?:warn(?:ing)?|WARN(?:ING)?|Warning|notice|note|hint|help|[wW])\b[\]:[ ]/,
  /(?:\d\)?:?|\]) +(?:warning|note|WARN(?:ING)?)\b|\wWarning: |level=warn/,
);

const VERDICT = any(
  "i",
  /\bexit(?:ed)?(?: with)?(?: exit)?[ _]?(?:code|status)\b|\bexited \(\d|\*\*\* .*Error \d|ELIFECYCLE|Lifecycle script/,
  /\b(?:build|command|run|tests?|compilation) (?:failed|failure|finished with error)\b(?!:? to run|: \w)/,
  /could not compile|aborting due to|failed to (?:solve: process|push some)|there (?:are|were) (?:test failures|failing tests)|errors occurred/,
  /\b[1-9]\d* (?:failed|failing|failures?|errors?|problems?)\b|\b(?:fail(?:ed|ures)?|errors)[:=]? +[1-9]\d*(?:,|\)|$| \w+=)/,
  /^(?:\[ERROR\] )?\W*(?:FAIL(?:ED|URES?)?|ERRORS)\W*$|^FAIL\t|^FAILURE: Build|^ERROR: Failed building|subprocess-exited/,
);

const HEADING = any(
  "",
  /^(?:--- FAIL|FAIL(?:ED)?\b|not ok\b|[✕✗✘×✖❌] |● (?!Console)|\[ +FAILED +\]|\(fail\)|Failed \S+ \[)/,
  /^(?:\d+\) \S|_{3,} .* _{3,}$|---- .* stdout ----|\* What went wrong|(?:CMake Error|ERROR) (?:at|in) )/,
  /(?:\sFAILED|\.\.\. ?(?:FAIL|ERROR|Failed)|<<< (?:FAILURE|ERROR)!|\d: Failure$|\*\*\*Failed)(?!\w)/,
);

const CAUSE = any(
  "",
  /(?:^|[\s:\]=])(?:(?:fatal|[Tt]ype|[Ss]yntax|Parse|Fatal) )?(?:error|Error|ERROR)(?:\[\w+\]| [A-Z]+\d+)?: *\S/,
  /^(?:Caused by: |Uncaught |Unhandled exception\. |Exception in thread \S+ |\*\* \()?[\w.$:\\]*(?:Error|Exception)\b(?:[:)]| \[| at |$)/,
  /^(?:E {2,}\S|[Ee]: |fatal: |FATAL\b|panic: |Caused by: |::error\b|##\[error\]|❗|Failure\/Error|Failed asserting)/,
  /^\d+:\d+ +error |^\[ERROR\] +\S+:\[?\d|^[a-z]\w*(?:\.\w+)+\.[A-Z]\w+: |\w(?:Error|Exception)\)? ?: \S|:\d+: \w+(?:Error|Exception)$/,
  /^[\w./-]+\.\w+:\d+:\d+:? +\S|^curl: \(\d|\bERR_[A-Z]/,
  /panicked at|undefined reference|[Uu]ndefined symbol|: (?:command )?not found$|unbound variable|DATA RACE/,
  /Segmentation fault|core dumped|\bKilled\b|OOMKilled|[Oo]ut of memory|[Nn]o space left|deadline exceeded|[Aa]ssert(?:ion)?\b.{0,200} [Ff]ail/,
);

const TROUBLE = any(
  "i",
  /(?<![\w/.=-])(?:errors?|fail(?:s|ed|ure)?|fatal|exception|critical|abort(?:ed|ing)?|crashed)(?![\w/=-]|\.\w)/,
  /\b(?:cannot|can't|could ?n[o']t|unable to|no such|not (?:found|met|allowed|defined|permitted)|does not (?:exist|match))\b/,
  /\b(?:denied|refused|rejected|unauthorized|forbidden|invalid|missing|unexpected|unresolved|undefined|mismatch|conflict)\b/,
  /\b(?:timed out|timeout of|exceed(?:s|ed)|out of (?:date|sync)|vulnerabilit|would reformat)|^diff (?:in|--git) /,
);

const DETAIL = any(
  "i",
  /^[-+]? ?(?:expected|received|actual|got|want(?:ed)?|left|right|which is|symbol)\b/,
  /^--> |^[\w./-]+\.\w+:\d+: |\b(?:expected|got)\b.{0,200}\b(?:got|but|want|found)\b|, want |^> .*\bassert|^In \S+ line \d+:/,
);

/** A program's own logging, which goes on whether or not a test fails. */
const LOGGED = any(
  "",
  /^\W?(?:\d{4}[-/]\d\d[-/]\d\d[ T]|\d\d:\d\d:\d\d).{0,60}?\b(?:TRACE|DEBUG|INFO|WARN(?:ING)?|ERROR|FATAL|CRITICAL|INF|DBG|ERR)\b/,
  /^\W?(?:time=|level=|"(?:level|time|ts)"|[IWE]\d{4} )|^(?:ERROR|INFO|DEBUG)(?: {2,}|:\w+:)/,
);

const CLOCK = /^\[?(?:\d{4}[-/]\d\d[-/]\d\d[ T])?\d\d:\d\d:\d\d[\d.,]*Z?\]? +/;

/** Rules out most lines at once. It must match whatever `HEADING` to `DETAIL` can. */
const SUSPECT =
  /err(?:ors?)?(?![a-z\d=/-])|fail|fatal|exce|panic|not\b|n't|un[a-z]{2}|no s|warn|exit|kill|den|re[fjctr]|inval|mis|confl|time|out of|dump|assert|expect|want|got|abort|cr[ai]|vuln|diff|again|attempt|ignor|falling|continuing|race|fault|caused|wrong|problem|forbid|actual|left|right|which|symbol|stdout|[✕✗✘×✖❌●❗]|:\d|^(?:\d+\)|e[: ]|___|-->|curl|in )/i;

/** A line without its indent and what another tool has put before it. */
export function gist(text: string): string {
  const line = text.trimStart().replace(PREFIX, "").trimStart();
  return CLOCK.test(line) && !LOGGED.test(line) ? line.replace(CLOCK, "") : line;
}

export function signalOf(text: string): Signal {
  const line = gist(text);
  if (PASS.test(line)) return "pass";
  if (NOISE.test(line)) return "noise";
  if (PROGRESS.test(line) || !SUSPECT.test(line)) return "plain";
  if (RETRY.test(line) && !GIVING_UP.test(line) && !HEADING.test(line)) return "retry";
  if (WARNING.test(line) && !line.includes("DATA RACE")) return "warning";
  if (LOGGED.test(line)) {
    if (/\b(?:FATAL|fatal|CRITICAL|panic)\b/.test(line)) return "cause";
    return /\b(?:ERROR|ERR|[Ee]rror)\b/.test(line) && !/\b(?:INFO|DEBUG|info|debug)\b/.test(line)
      ? "trouble"
      : "plain";
  }
  if (VERDICT.test(line) && !/\w(?:Error|Exception): |:\d+:\d+/.test(line)) return "verdict";
  if (HEADING.test(line)) return "heading";
  if (CAUSE.test(line)) return "cause";
  if (DETAIL.test(line)) return "detail";
  if (/^at |\b(?:0|no|without) (?:errors?|fail\w+|vulnerab)/i.test(line)) return "plain";
  return TROUBLE.test(line) ? "trouble" : "plain";
}

export type Marker =
  /** A step begins. */
  | "start"
  /** The step's script is echoed, up to the end of the group. */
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
    /^(?:(?:⭐ +Run|✅ +Success -) (?:Post |Complete job)|Post job cleanup|Cleaning up (?:container for job|orphan processes)|🏁 +Job |(?:::group::|##\[group\])(?:Run Post|Post Run) )/,
  ],
  ["start", /^⭐ +Run /],
  ["script", /^(?:::group::|##\[group\])Run /],
  ["group", /^(?:::group::|##\[group\])/],
  ["endgroup", /^(?:::endgroup::|##\[endgroup\])/],
  ["passed", /^✅ +Success - (?:Main|Pre|Set up job)/],
  [
    "failed",
    /^(?:❌ +Failure - (?:Main|Pre|Post|Set up job)|exitcode '\d+': failure|(?:❗ +)?(?:::error::|##\[error\]|Error: )?Process completed with exit code [1-9])/,
  ],
  ["forgiven", /^Failed but continue next step/],
];

const ANY_MARKER = new RegExp(`^(?:${MARKERS.map(([, { source }]) => source.slice(1)).join("|")})`);

/** What a line of the runner's own says of the steps. */
export function markerOf(text: string): Marker | undefined {
  // act puts `[workflow/job]` before its lines.
  const line = text.trimStart().replace(/^\[[^\]/]{1,80}\/[^\]]{1,80}\] +/, "");
  return ANY_MARKER.test(line) ? MARKERS.find(([, pattern]) => pattern.test(line))?.[0] : undefined;
}

/** A hash that is the same for lines that differ only in numbers. A lone 0 counts: "0 errors". */
export function shapeOf(text: string): number {
  let hash = 0;
  for (let at = 0, digits = 0; at <= text.length; at++) {
    const code = at < text.length ? text.charCodeAt(at) : 0;
    if (code >= 48 && code <= 57) {
      digits = digits || code > 48 ? 2 : 1;
      continue;
    }
    hash = Math.imul(hash ^ code ^ (digits << 16), 16777619) + 1;
    digits = 0;
  }
  return hash >> 2;
}

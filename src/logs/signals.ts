// What one line of a log says about a failure. These go by the forms that tools have in common.

export type Signal =
  | "pass" // A test or a task has passed, or the next one begins.
  | "success" // A whole tool has succeeded.
  | "heading" // Names what failed: a test, a task.
  | "cause" // Says what is wrong, in a tool's fixed form.
  | "finding" // Says something of a place in a file, as a linter does.
  | "trouble" // Sounds like trouble.
  | "detail" // A detail of a failure, such as the two sides of an assertion.
  | "frame" // A frame of the project's own in a stack trace.
  | "tally" // Counts what failed.
  | "closing" // Only says that what ran above has failed, as make and npm do.
  | "noise" // Never worth showing: a library's stack frame, a rule, boilerplate.
  | "warning" // Also what is tried again, or ignored.
  | "plain";

/** Matches what one of the parts does. They all have the same flags. */
const any = (...parts: RegExp[]): RegExp =>
  new RegExp(parts.map(({ source }) => source).join("|"), parts[0].flags);

/** What docker, compose, a monorepo's runner or a tool's frame puts before another tool's line. */
const PREFIX =
  /^(?:#\d+ (?:\d+\.\d+ )?|[\w.-]+ +\| (?=\D)|@?[\w/.-]+:[a-z:-]+: (?! *$)|npm (?:ERR!|error) ?|remote: |[│|] |\[(?!(?:error|warn(?:ing)?|debug|notice|command)\])(?:[a-z][\w:@/.-]*|INFO)\] )/;

const PASS = any(
  /^(?:[✓✔√✅]|PASS(?:ED)?\b|[Pp]assed\b|ok\b|--- (?:PASS|SKIP)|\[ +(?:OK|PASSED) +\]|\(pass\)|\[\+\] (?!Build|Runn))/,
  /(?:\.\.\.? *(?:ok|OK|[Pp]assed|skipped)|: +OK|\bPASSED|\bX(?:FAIL|PASS)|\bSKIPPED)\b|^\S{1,40} +[✓✔] /,
  /\bFailures: 0, Errors: 0\b|^Test Case .* passed|^(?:=== RUN|\[ RUN|# Subtest|\? .*\[no test files)/,
);

const SUCCESS = any(
  /\bBUILD SUCCE|^Successfully (?:built|installed)|^added \d+ packages|^Done in \d|^Finished .* target|^OK(?:$| \()/,
  /^All (?:\w+ )?(?:tests|checks) |, 0 fail(?:ures|ed)\b|^(?:Tests:|=+) +\d+ passed|^\d+ passing/,
);

/** Progress and source code, in which a name may well be "error". */
const PROGRESS = any(
  /^(?:=== (?:PAUSE|CONT|NAME)|\++ |\$ |\[command\]|::debug::|##\[debug\])/,
  /^(?:go: )?(?:[Dd]ownload|Compil|Check|Collect|Install|Unpack|Fetch|Runn|[Cc]opy)(?:ing|ed) (?!.*(?:\b(?:failed|FAIL\w*|ERROR)\b|[Ee]rror: ))/,
  /^(?:checking |-- (?:Performing|Looking|Check)|found \d+ .*vulnerabilit)/,
  /^(?:>? ?\d+ +\||(?:echo|if|except|catch|raise|throw|def|return) )/,
);

const FRAME =
  /^(?:at (?:async |new )?\S+(?: \[as \w+\])?(?: ?\(.*\)(?: in .*| ~?\[.*\])?|:\d+)$|File ".*", line \d|(?:from |# )?\S+:\d+:in [`'][^']*'$|\S+\.go:\d+ \+0x|[\w./-]+(?:\.\(\*\w+\)\.\w+)?\([{0].*0x.*\)$|\S+:\d+: in \S+$|❯ .*:\d+:\d+$)/;
const LIBRARY =
  /node:|node_modules|\((?:<anonymous>|native|internal\/.*|\w+\.js:\d+:\d+)\)$|(?:site|dist)-packages|\/usr\/(?:local\/)?(?:lib|go)\b|\/(?:rustc|gems|hostedtoolcache|pkg\/mod)\/|<frozen|^at (?:java|jdk|sun|scala|org\.(?:junit|apache|gradle|springframework|codehaus|scalatest)|System|Microsoft)\b/;

const NOISE = any(
  // A rule or a progress bar, and bytes that are no text.
  /^(?:\[\w{4,7}\])?[\s\-=_*~^|!#.+(){}[\],;─-▟⎯]*$|\0.*\0|\ufffd.?\ufffd.*[\0-\b]/,
  /^\.\.\. \d+ (?:more|common)|^make(?:\[\d+\])?: (?:Leaving|Entering) |^(?:\[\w+\] )?(?:Total time|Finished at|Final Memory):/,
  /^(?:Traceback .*|[Ss]tack ?(?:back)?[Tt]race|goroutine \d+ .*):$|^(?:created by )?(?:testing|runtime)\.\S+(?:$|\()|^During handling of the|^index \w+\.\.|^\+\+\+ b?\/|^\d+: (?:core|std|__rustc)::/,
  /^(?:Snapshots|Time): |^Ran all test suites|build failed, waiting|^- (?:hook id|duration|exit code): /,
  // The runner's own. act_runner cleans up before the first step as well as after the last.
  /^(?:Cleaning up (?:services|network) for job |\S+\(version:\S+\)|workflow prepared$|🚀 +Start image=|🐳 +docker |☁ +git clone)/,
  /^(?:evaluating expression|expression '|Non-terminating|[Ss]kipping (?:post )?step |Job (?:'.*' )?failed$)/,
  /A complete log of this run|-debug(?:-\d)?\.log$|[Rr]e-run Maven|\] (?:-> )?\[Help \d\]| SUCCESS \[[ \d]|RUST_BACKTRACE|^(?:> )?Run with --|^[*>] (?:Try:|Get more help)|^info Visit /,
  /^(?:\[ERROR\] +)?(?:For more information|To learn more|Please refer to|After correcting the|mvn <\w+> -rf)|^\(See full trace|^Tasks: TOP|^\d+ actionable task/,
);

const WARNING = any(
  /^(?:npm )?\W{0,3}(?:warn(?:ing)?|WARN(?:ING)?|Warning|notice|note|hint|help|[wW])\b[\]:[ ]/,
  /(?:\d\)?:?|\]) +(?:[Ww]arning|note|WARN(?:ING)?)\b|\wWarning: /,
  /^(?!.*FAIL).*(?:\b(?:(?<!after )[Rr]etrying|RERUN|[Ii]gnoring)\b| \(ignored\)|# TODO\b)/,
);

const TALLY = any(
  /(?<![\w.:/#-])[1-9]\d* (?:(?:of \d+ )?(?:tests?|specs?|examples?|files?) )?(?:failed|failing|failures?|errors?|problems?|offenses?)\b(?! to| on| with| in \/)/i,
  /\b(?:fail(?:ed|ures)?|errors)[:=]? *[1-9]\d*(?:[,.)]|$| +\w+[=:]| \|)/i,
);

/** A wrapper's line that looks like an error of its own, or like the name of a failed test. */
const POINTER =
  /^(?:ERROR: Invocation|subprocess\.CalledProcess)Error|[Tt]here (?:are|were) (?:test failures|failing tests)|^(?:> Task )?:\S+ FAILED$| FAILURE \[|see the compiler error/;

const CLOSING = any(
  /\bexit(?:ed|ing)?(?: with)?(?: exit)?[ _]?(?:code|status|value)\b|\bexited (?:with |\()\d|\*\*\* .*(?:Error \d|Waiting for)|ELIFECYCLE|Lifecycle script/i,
  /\b(?:build|commands?|run|tests?|testing|compilation) (?:failed|failure|finished with error)\b(?!:? to run|: \w)|^The command .* (?:failed|returned a non-zero)/i,
  /could not compile|aborting due to|failed to (?:solve: process|push some)|errors occurred/i,
  /recipe for target|rake aborted|^ninja: build stopped|^Execution halted|^Aborted due to warnings|COMPILATION ERROR :/i,
  /^(?:\[ERROR\] )?\W*(?:FAIL(?:ED|URES)?|ERRORS)\W*$|^FAIL\t|^Result: FAIL|^ERROR: Failed building|subprocess-exited/i,
);

const HEADING = any(
  /^(?:--- FAIL|FAIL(?:ED)?\b|not ok\b|[✕✗✘×✖❌] |● (?!Console)|\[ *(?:FAIL(?:ED)?| ERROR ) *\]|\(fail\)|Failed (?=\S+ \[)|\[-\] )/,
  /^(?:\d+\) (?=\S)|_{3,} (?!coverage|summary)(?=.* _{3,}$)|---- (?=.* stdout ----)|\* What went wrong|(?:CMake Error|ERROR) (?:at|in) )/,
  /^(?:(?:Failure|Error):$|# +Failed test|(?:[─-]+ |\d+\. ){1,2}(?:Failure|Error)(?=:| \()|(?:Failure|Error) (?:→ |-> |\(')|ERROR: (?=\w+ \([\w.]+\)$))/,
  /(?:(?<!BUILD|TEST)[\s[(]FAIL(?:ED|URE)?(?!:? +0\b)|\.\.\. ?(?:FAIL|ERROR|Failed)|<<< ERROR!|: Failure$|\*\*\* ?(?:Failed|Exception|Timeout)|\*failed\*|\.\. Dubious|\.\.\. WARNING$|^Test Case (?='.*' failed))(?!\w)/,
);

const CAUSE = any(
  /(?:^|[\s:\]=.])(?:(?:fatal|[Tt]ype|[Ss]yntax|Parse|Fatal) )?(?:error|Error|ERROR)(?:\[\w+\]| [A-Z]+\d+)? ?:(?: *\S|(?<=\d: \w+:))/,
  /^(?:Caused by: |Uncaught |Unhandled exception\. |Exception in thread \S+ |\*\* \()?[\w.$:\\]*(?:Error|Exception)\b(?:[:)]| \[| at | in |$)/,
  /^(?:E {2,}\S|[Ee]: |fatal: |FATAL\b|panic: |Caused by: |::error\b|##\[error\]|❗|Failure\/Error|Failed asserting|\[!\] |! [A-Z])/,
  /^\d+:\d+ +(?:error|✖) |^\[(?:ERROR|error)\] +(?:\S+:\[?\d|Failed to )|^[a-z]\w*(?:\.\w+)+\.[A-Z]\w+: |\w(?:Error|Exception)\)? ?: \S|:\d+: \w+(?:Error|Exception)$|\w(?:Error|Exception)\)$/,
  /^curl: \(\d|\bERR_[A-Z]|^E(?!RROR)[A-Z]{4,}:? [a-z]|^code E[A-Z\d]+$|\*\*\* .* Stop\.$|^\[[\w\\]+Exception\]$|panicked at|undefined reference|[Uu]ndefined symbol|: (?:command )?not found$|unbound variable|DATA RACE/,
  /Segmentation fault|core dumped|\bKilled\b|[Oo]ut of memory|[Nn]o space left|[Aa]ssert(?:ion)?\b.{0,200} [Ff]ail/,
);

const FINDING =
  /^(?:\S{1,9} +)?(?!\w+:\/\/)[\w./\\@+~:-]*\w\.[A-Za-z]\w{0,9}(?::\[?\d+|: \d+:|: line \d+| ?\(\d+,\d+\))\S* +\S|^In \S+ line \d+:|^diff (?:--git|-\w+) |^Diff in |\S at \S+ line \d+[.,]/;

const FAILURE =
  /(?<![\w/.=-])(?:error(?:s|ed)?|fail(?:s|ed|ure|ing)?|fatal|exception|critical|abort(?:ed|ing)?|crashed)(?![\w/=-]|\.\w)/i;

/** Words that give a reason. */
export const REASON = any(
  /\b(?:cannot|can't|could ?n[o']t(?! compile)|unable to|no such|not (?:be |a )?(?:found|met|allowed|defined|permitted|installed|available|supported|valid|formatted|recognized)|(?:does|did) ?n[o']t (?:exist|match))\b/i,
  /\b(?:denied|refused|rejected|unauthorized|forbidden|invalid|missing|unexpected|unresolved|undefined|unknown|unrecognized|unsupported|mismatch(?:ed)?|conflict|illegal|incorrect|broken|violations?)\b/i,
  /\b(?:timed out|timeout of|exceed(?:s|ed)|out of (?:date|sync)|vulnerab|would reformat|no (?:\w+ ){1,2}found)|\b[45]\d\d\]? +https?:/i,
);

const DETAIL = any(
  /^[-+#]? *(?:expect(?:ed)?|received|actual|got|want(?:ed)?|left|right|which is|symbol|reason)\b/i,
  /^--> |\b(?:expected|got)\b.{0,200}\b(?:got|but|want|found|to)\b|^> .*\bassert/i,
);

/** A program's own logging, which goes on whether or not a test fails. */
const LOGGED = any(
  /^\W?(?:\d{4}[-/]\d\d[-/]\d\d[ T]|\d\d:\d\d:\d\d).{0,60}?\b(?:TRACE|DEBUG|INFO|WARN(?:ING)?|ERROR|FATAL|CRITICAL|INF|DBG|ERR)\b/,
  /^\W?(?:time=|level=|"(?:level|time|ts)"|[IWE]\d{4} )|^(?:ERROR|INFO|DEBUG)(?: {2,}|:\w+:)|^INFO: /,
);

const CLOCK = /^\[?(?:\d{4}[-/]\d\d[-/]\d\d[ T])?\d\d:\d\d:\d\d[\d.,]*Z?\]? +/;

/** A line that opens with its trouble or shouts it, as a report does and a test's name does not. */
export const STATEMENT =
  /^\W{0,4}(?:[\w/.-]+: )?(?:(?:[Aa]n )?[Ee]rror|[Ff]ail(?:ed|ing|ure)|[Cc]ould ?n[o']t|[Cc]an(?:not|'t)|[Uu]nable to)\b|\bFAIL(?:ED|URE)?\b|^\W*ERROR\b|\bERROR$/;

export const ADVICE = /^ *(?:\S+ ){0,2}(?:Please|See|You can|For more|Hint:|https?:)|[Dd]eprecat/;

export const PLACE =
  /^\s+\d+:\d+\s|\w\.[a-z]{1,8}(?:: ?\[?|\(|:line |",? line |:? (?:on )?line )\d+/i;

/** Rules out most lines at once. It must match whatever `WARNING` to `DETAIL` can. */
const SUSPECT =
  /err(?:ors?|ored)?(?![a-z\d=/-])|fail|fatal|exce|panic|not\b|n't|un[a-z]{2}|no |warn|exit|kill|den|re[afjctr]|inval|\d\]? +http|illeg|incorr|broken|violat|mis|confl|time|out of|dump|assert|expect|want|got|abort|cr[ai]|vuln|diff|ignor|race|fault|caused|wrong|problem|offen|forbid|actual|left|right|which|symbol|stdout|dubious|halted|stopped|\*\*\*|elife|[✕✗✘×✖❌●❗]|[:(] ?\[?\d|line \d|^(?:\d+[)%]|e[: ]|code e|e[a-z]{4,}:? |___|-->|curl|\[[-!]\]|! )/i;

/** A line without its indent and what another tool has put before it. */
export function gist(text: string): string {
  const line = text.trimStart().replace(PREFIX, "").trimStart();
  return CLOCK.test(line) && !LOGGED.test(line) ? line.replace(CLOCK, "") : line;
}

export function signalOf(text: string): Signal {
  const line = gist(text);
  if (SUCCESS.test(line) && !TALLY.test(line)) return "success";
  if (PASS.test(line) && !/\bFAILED\b|Failed:? +[1-9]/.test(line)) return "pass";
  if (NOISE.test(line)) return "noise";
  if (FRAME.test(line)) return LIBRARY.test(line) ? "noise" : "frame";
  if (PROGRESS.test(line) || !SUSPECT.test(line)) return "plain";
  // A test's name may hold any words.
  if (/^(?:\d+\) |--- FAIL|● (?!Console)|not ok (?!.*# TODO))/.test(line)) return "heading";
  if (WARNING.test(line) && !/DATA RACE|^E {2}/.test(line)) return "warning";
  if (LOGGED.test(line)) {
    if (/\b(?:FATAL|fatal|CRITICAL|panic)\b/.test(line)) return "cause";
    const isMild = /\b(?:INFO|DEBUG|info|debug)\b/.test(line);
    return !isMild && /\b(?:ERROR|ERR|[Ee]rror)\b/.test(line) ? "trouble" : "plain";
  }
  if (POINTER.test(line)) return "closing";
  if (!/\w(?:Error|Exception): |\.\w+:\d+:[\d ]|<<< |Failed to execute goal/.test(line)) {
    if (TALLY.test(line)) return "tally";
    if (CLOSING.test(line) && !REASON.test(line) && !/\w:$/.test(line)) return "closing";
  }
  if (HEADING.test(line)) return "heading";
  if (CAUSE.test(line)) return "cause";
  if (FINDING.test(line)) return "finding";
  if (DETAIL.test(line)) return "detail";
  const rest = line.replace(/\b(?:0|no|without) (?:error|fail|vuln)|(?:errors|fail\w+): 0/gi, "");
  return FAILURE.test(rest) || REASON.test(rest) ? "trouble" : "plain";
}

/** The mark that a heading shares with the other headings of its tool. */
export function formOf(heading: string): string | undefined {
  return HEADING.exec(gist(heading))?.[0].replace(/[\d_]+/g, "0");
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

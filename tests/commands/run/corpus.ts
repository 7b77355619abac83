import { Excerpt } from "../../../src/logs/excerpt.ts";
import { LogSink } from "../../../src/logs/lines.ts";

// corpus.txt holds the failing step of each log. `%% name` starts one, `@kind n` stands for n
// pieces of filler, `!` marks the line that states the error and `~` the one that says where.
// The logs and their labels were written by a model.

const NAMES = ["parses input", "handles errors", "reports a failure", "throws TypeError", "sorts"];
const title = (n) => `${NAMES[n % 5]} ${n}`;
const snake = (n) => title(n).replaceAll(" ", "_");
const camel = (n) => title(n).replace(/(?:^| )(.)/g, (_, letter) => letter.toUpperCase());

const FILLER = {
  jest: (n) =>
    n % 12 ? `    \x1b[32m✓\x1b[39m ${title(n)} (${n % 9} ms)` : `PASS src/error${n}.test.js`,
  tap: (n) => `# Subtest: ${title(n)}\nok ${n} - ${title(n)}`,
  dots: (n) => `test ${snake(n)} ... ok`,
  pytest: (n) => `tests/test_errors.py::test_${snake(n)} \x1b[32mPASSED\x1b[0m   [ ${n % 100}%]`,
  gotest: (n) =>
    `=== RUN   Test${camel(n)}\n${
      n % 20 ? "" : `    log_test.go:${n}: got the expected error: EOF\n`
    }--- PASS: Test${camel(n)} (0.00s)`,
  gopkg: (n) => `ok  \texample.com/app/${n % 7 ? "pkg" : "errors"}${n}\t0.0${n}s`,
  gtest: (n) => `[ RUN      ] Suite.${camel(n)}\n[       OK ] Suite.${camel(n)} (0 ms)`,
  surefire: (n) =>
    `[INFO] Running com.acme.${
      camel(n)
    }Test\n[INFO] Tests run: 4, Failures: 0, Errors: 0, Skipped: 0`,
  hooks: (n) => `check ${title(n)}...............................................Passed`,
  coverage: (n) => ` ${n % 6 ? "file" : "errors"}${n}.js |   91.2 |    80 |   100 | 12-${n}`,
  slow: (n) => `  Api ${title(n)}\n    0.${n} seconds ./spec/api_spec.rb:${n}`,
  frames: (n) => `    at Module.call${n} (node:internal/modules/cjs/loader:${n}:15)`,
  javaframes: (n) => `\tat org.junit.platform.ThrowableCollector.execute(ErrorHandler.java:${n})`,
  goframes: (n) => `testing.tRunner.func${n}()\n\t/usr/local/go/src/runtime/panic.go:${n} +0x1d`,
  pyframes: (n) =>
    `  File "/usr/lib/python3/site-packages/m${n}.py", line ${n}, in f\n    return g()`,
  pysource: (n) =>
    n % 9 ? `        value${n} = self.step(${n})` : "        except Exception as error:",
  pywarn: (n) =>
    `  /usr/lib/python3/m${n}.py:${n}: DeprecationWarning: this will be an error in 4.0`,
  rustwarn: (n) =>
    `warning: unused variable: \`error${n}\`\n --> src/m.rs:${n}:9\n  |\n${n} | let error${n} = 1;\n`,
  eslintwarn: (n) =>
    `/workspace/acme/app/src/f${n}.js\n  ${n}:7  warning  'error' is never used  no-unused-vars\n`,
  cswarn: (n) =>
    `/workspace/src/Error${n}.cs(${n},9): warning CS8618: Non-nullable field must not be null`,
  npmwarn: (n) => `npm WARN deprecated error-ex@1.${n}.0: this version is no longer supported`,
  gcc: (n) =>
    n % 15
      ? `gcc -O2 -Werror=format -c src/error${n}.c -o error${n}.o`
      : `src/m.c:${n}:7: warning: unused variable ‘error’ [-Wunused-variable]`,
  cargo: (n) => `\x1b[1;32m   Compiling\x1b[0m ${n % 9 ? "crate" : "thiserror"}${n} v1.0.${n}`,
  cargoenv: (n) => `  cargo:rerun-if-env-changed=OPENSSL_${n}`,
  maven: (n) =>
    `[INFO] Downloaded from central: https://repo.example.com/error_prone/${n}/failureaccess.jar`,
  mavenhelp: () =>
    "[ERROR]\n[ERROR] To see the full stack trace of the errors, re-run Maven with the -e switch.\n" +
    "[ERROR] Re-run Maven using the -X switch to enable full debug logging.\n[ERROR]\n" +
    "[ERROR] For more information about the errors and possible solutions, please read:\n" +
    "[ERROR] [Help 1] http://cwiki.apache.org/confluence/display/MAVEN/MojoFailureException",
  gradle: (n) => `> Task :lib${n}:compileJava${n % 3 ? " UP-TO-DATE" : ""}`,
  pip: (n) =>
    `Collecting exceptiongroup${n}\n  Downloading exceptiongroup${n}-1.2-py3-none-any.whl (16 kB)`,
  apt: (n) => `Setting up libgpg-error${n}:amd64 (1.47-3) ...`,
  docker: (n) => `#${n % 9} sha256:${n}f1c2aa 12.${n}MB / 40MB 0.${n}s`,
  assets: (n) => `asset ${n % 8 ? "chunk" : "error-page"}${n}.js ${n} KiB [emitted]`,
  resolve: (n) => `      /workspace/acme/app/src/Chart.x${n} doesn't exist`,
  copying: (n) => `      copying lib/${n % 7 ? "m" : "errors"}${n}.py -> build/lib`,
  hex: (n) => `  0x0c047fff7f${n}: 00 00 00 00 fa fa fd fa`,
  terraform: (n) => `aws_cloudwatch_metric_alarm.errors${n}: Refreshing state... [id=${n}]`,
  ansible: (n) => `TASK [step ${n}] ******\nok: [web1]`,
  turbo: (n) => `@acme/web:test:  ✓ ${title(n)}`,
  service: (n) =>
    `2027-01-01 10:00:${10 + n % 50} ${
      n % 25 === 3 ? "ERROR cache lookup failed, using the default" : `INFO request ${n} served`
    }`,
};

function expand(text) {
  return text.replace(
    /^@([a-z]+) (\d+)$/gm,
    (_, kind, count) => Array.from({ length: count }, (_, n) => FILLER[kind](n + 1)).join("\n"),
  );
}

const SET_UP = `runner-1(version:v0.2.11) received task 571 of job test, be triggered by event: push
workflow prepared
evaluating expression 'success()'
🚀  Start image=docker.gitea.com/runner-images:ubuntu-latest
  🐳  docker pull image=docker.gitea.com/runner-images:ubuntu-latest platform= username= forcePull=false
Cleaning up services for job test
Cleaning up network for job test, and network name is: GITEA-ACTIONS-TASK-571-network
  ☁  git clone 'https://github.com/actions/checkout' # ref=v4
Non-terminating error while running 'git clone': some refs were not updated`;

const CHECKOUT = `::group::Fetching the repository
[command]/usr/bin/git -c protocol.version=2 fetch --depth=1 origin
fatal: unable to access 'https://git.example.com/acme/app/': Could not resolve host
Waiting 12 seconds before trying again
[command]/usr/bin/git -c protocol.version=2 fetch --depth=1 origin
::endgroup::
::warning::Failed to restore: getCacheEntry failed: connect ETIMEDOUT
@npmwarn 8
@apt 40`;

const POST = `[command]/usr/bin/git config --local --unset-all http.extraheader
error: could not lock config file .git/config: No such file or directory
@copying 300`;

const CLEAN_UP = `Cleaning up container for job test
Error response from daemon: No such container: 4f1c2aa
  🐳  docker volume rm GITEA-ACTIONS-TASK-571
🏁  Job failed
Job 'test' failed`;

const FAILURE = "  ❌  Failure - Main Check\nexitcode '1': failure";

/** The ways in which runners frame a failing step. */
export const FRAMES = {
  verbose: (step) => [
    ...[SET_UP, "⭐ Run Main Checkout", CHECKOUT, "  ✅  Success - Main Checkout"],
    ...["⭐ Run Main Check", step, FAILURE, "⭐ Run Main Report", "::error::No files were found"],
    ...["  ❌  Failure - Main Report", "⭐ Run Post Checkout", POST, CLEAN_UP],
  ],
  quiet: (
    step,
  ) => [SET_UP, CHECKOUT, step, FAILURE, POST, "  ✅  Success - Post Checkout", CLEAN_UP],
  grouped: (step) => [
    ...[
      SET_UP,
      CHECKOUT,
      "::group::Run ./ci.sh",
      './ci.sh || { echo "Error: CI failed"; exit 1; }',
    ],
    ...["shell: bash -e {0}", "::endgroup::", step, "::error::Process completed with exit code 1."],
    ...["Post job cleanup.", POST, CLEAN_UP],
  ],
  unmarked: (step) => [SET_UP, CHECKOUT, step, "Post job cleanup.", POST, CLEAN_UP],
};

/** Every third log was set aside while the excerpt was tuned. */
export const corpus = Deno.readTextFileSync(new URL("corpus.txt", import.meta.url))
  .split(/^%% /m).slice(1).map((entry, index) => {
    const [name, ...lines] = entry.trimEnd().split("\n");
    const marked = (mark) =>
      lines.find((line) => line.startsWith(mark))?.slice(1).trim().replace(/\s{3,}|\t/g, "  ");
    const step = lines.map((line) => line.replace(/^[!~]/, "")).join("\n");
    return { name, step, error: marked("!"), place: marked("~"), heldOut: index % 3 === 2 };
  });

/** A log's lines, as a runner would send them. */
export function framed({ step }, frame = "verbose") {
  return expand(FRAMES[frame](step).join("\n")).split("\n");
}

/** Streams lines through a reader, stamped as Gitea serves them and in chunks that split them. */
export function through(lines, reader, chunk = 4093) {
  const text = lines.map((line) => `2027-01-01T10:48:01.6300000Z ${line}\n`).join("");
  const bytes = new TextEncoder().encode(text);
  const sink = new LogSink(reader);
  for (let at = 0; at < bytes.length; at += chunk) sink.push(bytes.subarray(at, at + chunk));
  return sink.end().reader;
}

export function excerptOf(lines) {
  return through(lines, new Excerpt()).lines();
}

/** Whether the excerpt has the marked line, within 15 lines, in every frame. */
export function hits(log, mark = "error") {
  return Object.keys(FRAMES).every((frame) => {
    const excerpt = excerptOf(framed(log, frame));
    return excerpt.length <= 15 && excerpt.some(({ text }) => text.includes(log[mark]));
  });
}

if (import.meta.main) {
  for (const heldOut of [false, true]) {
    const logs = corpus.filter((log) => log.heldOut === heldOut);
    const rate = (mark) => {
      const marked = logs.filter((log) => log[mark]);
      return `${mark} ${marked.filter((log) => hits(log, mark)).length} of ${marked.length}`;
    };
    console.log(`${heldOut ? "set aside" : "tuned on"}: ${rate("error")}, ${rate("place")}`);
  }
}

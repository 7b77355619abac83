import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { ROOT } from "../../scripts/lib/shell.ts";

/** These describe the product, or a server that has not answered. */
const ABOUT_THE_PRODUCT = /^src\/(surfaces\/|core\/(server_)?version\.ts|tea\/server\.ts)/;

Deno.test("a message names Gitea only with a version, since the server may be Forgejo", () => {
  const paths = readdirSync(`${ROOT}/src`, { recursive: true }).map((path) => `src/${path}`).filter(
    (path) => path.endsWith(".ts"),
  );
  const messages = paths.filter((path) => !ABOUT_THE_PRODUCT.test(path)).flatMap((path) =>
    Deno.readTextFileSync(`${ROOT}/${path}`).split("\n")
      .filter((line) => /^(?!\s*(\/\/|\/?\*)).*["`].*\bGitea\b(?! \d)/.test(line))
      .map((line) => `${path}: ${line.trim()}`)
  );
  assert.deepEqual(messages, []);
});

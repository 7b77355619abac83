import {
  AxiError,
  choice,
  type Data,
  type Entity,
  field,
  type Fields,
  fold,
  LIMITS,
  note,
  type Outcome,
  type Params,
  row,
  text,
  toggle,
  unsupportedFlag,
} from "../../../core/mod.ts";
import { scopeFlags } from "../../../domain/settings/scope.ts";
import type { Label } from "../../../gitea/items/label.ts";
import type { Organization } from "../../../gitea/org.ts";
import { type Habit, overriding } from "../adapt.ts";
import { TIMELESS } from "../json/runs.ts";
import {
  confirmed,
  type Derived,
  narrowing,
  partOf,
  repoPage,
  rowsOf,
  tabbed,
  table,
  withWeb,
} from "../print.ts";
import type { Habits } from "./mod.ts";

const LABEL_ORDERS: Readonly<Record<string, (a: Label, b: Label) => number>> = {
  created: (a, b) => a.id - b.id,
  name: (a, b) => fold(a.name) < fold(b.name) ? -1 : 1,
};

const NO_CODESPACES: Params = {
  user: unsupportedFlag(
    toggle("", { short: "u" }),
    "--user is for Codespaces, which the server does not have",
    "Its secrets are for the Actions of a repository, or of an --org",
  ),
};

function settingLines(columns: string): Habit {
  const derived: Derived = { blank: ["", () => ""], scope: ["", () => "ALL"] };
  return {
    defaults: { limit: String(LIMITS.rows) },
    print: (answer, call) =>
      table(call.input.org ? `${columns} scope` : columns, derived)(answer, call),
  };
}

/** gh drops every line end after a value on stdin. By default it keeps an organisation's from public repositories. */
const settingAsGh: Habit = {
  flags: {
    visibility: {
      ...scopeFlags.visibility,
      read: (values, source) => scopeFlags.visibility.read(values, source) ?? values[0],
    },
  },
  run(input, context, next): Outcome | Promise<Outcome> {
    if (input.org && !input.visibility) {
      throw new AxiError(
        "NOT_SUPPORTED",
        `gh would keep it to the private repositories of ${input.org}, but here the public ones can use it too`,
        [note("Add --visibility all to accept that")],
      );
    }
    const readText = async (path: string): Promise<string> =>
      (await context.readText(path)).replace(/(?<![\r\n])[\r\n]+$/, "");
    return next(input, overriding(context, { readText }));
  },
};

interface Account {
  state: "success";
  active: true;
  host: string;
  login: string;
  tokenSource: string;
  gitProtocol: string;
}

const accountFields: Fields<Account> = { hosts: field((one) => ({ [one.host]: [{ ...one }] })) };

export default {
  "label list": withWeb({
    flags: { sort: choice("", ["created", "name"]), order: choice("", ["asc", "desc"]) },
    defaults: { limit: "30" },
    blanks: "search",
    run: narrowing<Label>((all, { sort = "created", order }) => {
      all.sort(LABEL_ORDERS[String(sort)]);
      return order === "desc" ? all.reverse() : all;
    }),
    print: table("name description color", { color: ["color", ({ color }) => `#${color}`] }),
    differs: "With `--json`, no labels are `[]`, where gh prints nothing",
  }, (_, call) => repoPage(call, "labels")),
  "label create": {
    blanks: "color description",
    async inspect(answer, { input }): Promise<void> {
      if (input.force || await partOf(answer, "create") !== "already_exists") return;
      const message =
        `label with name "${input.label}" already exists; use \`--force\` to update its color and description`;
      throw new AxiError("CONFLICT", message);
    },
  },
  "label edit": { blanks: "name color description" },
  "label delete": confirmed(),
  "secret list": {
    ...settingLines("name updatedAt"),
    flags: NO_CODESPACES,
    differs: "`updatedAt` is when the secret was first set",
  },
  "secret set": {
    ...settingAsGh,
    flags: { ...settingAsGh.flags, ...NO_CODESPACES },
    differs:
      "An organisation's secret or variable is for all of its repositories, so `--org` needs `--visibility all`",
  },
  "secret delete": { flags: NO_CODESPACES },
  "variable list": {
    ...settingLines("name value blank"),
    inspect(answer, { context, wantsJson }): void {
      if (!wantsJson && rowsOf(answer).length) {
        context.api.warn(`${TIMELESS}, so that column is empty`);
      }
    },
    differs: "The column of times is empty, with a warning",
  },
  "variable get": { print: table("value"), heeds: ["org"] },
  "variable set": settingAsGh,
  "org list": {
    defaults: { limit: "30" },
    print: (answer) =>
      tabbed(rowsOf(answer).map(({ entity }) => [(entity as Organization).username])),
  },
  status: {
    inspect: (_, { context }) =>
      context.api.warn("This is tea-axi's own status, in another layout than gh's"),
    differs: "Prints tea-axi's own answer, with a warning. It has no repository activity",
  },
  "auth status": {
    flags: { active: toggle("", { short: "a" }), template: text("") },
    spellings: { showToken: "t" },
    fields: accountFields,
    async run(input, { api, configPath: tokenSource }, next): Promise<Outcome> {
      const { user, missing_scopes } = (await next(input) as Entity).data as Data;
      const { host, protocol } = new URL(api.login.url);
      const account: Account = {
        ...{ state: "success", active: true, host, login: String(user), tokenSource } as const,
        gitProtocol: protocol.slice(0, -1),
      };
      return { data: row(accountFields, account, ["hosts"]), beside: { missing_scopes } };
    },
    async print(answer): Promise<string> {
      const { host, login, tokenSource, gitProtocol } = rowsOf(answer)[0].entity as Account;
      const missing = (await partOf(answer, "missing_scopes") as string[]).map((one) => `'${one}'`);
      return [
        `${host}\n  ✓ Logged in to ${host} account ${login} (${tokenSource})\n`,
        `  - Active account: true\n  - Git operations protocol: ${gitProtocol}\n  - Token: ********\n`,
        missing.length ? `  ! Missing required token scopes: ${missing.join(", ")}\n` : "",
      ].join("");
    },
    differs:
      "Checks the one login that the call would use, and names only the scopes that it lacks",
  },
} satisfies Habits;

import {
  type ActionClass,
  type Answer,
  AxiError,
  type Body,
  choice,
  command,
  type Context,
  type Endpoint,
  hint,
  invalid,
  note,
  type Outcome,
  type Plan,
  plan,
  type Reply,
  slot,
  text,
  toggle,
  updated,
  word,
} from "../../core/mod.ts";
import { fieldFlag, inputFlag, rawFieldFlag } from "../../domain/api/body.ts";
import { describeRoute } from "../../domain/api/describe.ts";
import { belowApi, checkRepoIsUsed, routed, withPageSize } from "../../domain/api/endpoint.ts";
import { foundRoutes } from "../../domain/api/find.ts";
import { headersFlag } from "../../domain/api/headers.ts";
import {
  type ApiCall,
  methodOf,
  METHODS,
  namedMethod,
  requestOf,
  sendsBody,
} from "../../domain/api/method.ts";
import { allPages } from "../../domain/api/paginate.ts";
import { replyDocument, withHead } from "../../domain/api/reply.ts";
import { unknownKeys } from "../../domain/api/unknown_keys.ts";
import { clobberFlag, toFile } from "../../domain/downloads/destination.ts";
import { download } from "../../domain/downloads/download.ts";
import { readSwagger } from "../../gitea/swagger.ts";

interface Call extends ApiCall {
  find: string | undefined;
  describe: boolean;
}

const FIND = hint(["api", "--find", slot("words")], "to look for one");

function actionFor(call: Call): ActionClass {
  if (call.find || call.describe) return "read";
  if (!call.endpoint) throw invalid("<endpoint> is required", FIND);
  const method = methodOf(call);
  if (method === "GET") return call.output ? "local_mutation" : "read";
  return method === "DELETE" ? "destructive" : "remote_mutation";
}

/** The keys whose values go to tea on stdin, and the body with every secret hidden, at any depth. */
function secrets(endpoint: Endpoint, body: Body | undefined): { keys: string[]; masked?: Body } {
  const names = /\/secrets\//.test(endpoint) ? /^data$/i : /password|token|secret|authorization/i;
  const isSecret = ([key, value]: [string, unknown]): boolean =>
    typeof value === "string" && names.test(key);
  return {
    keys: Object.entries(body ?? {}).filter(isSecret).map(([key]) => key),
    masked: body &&
      JSON.parse(JSON.stringify(body, (key, value) => isSecret([key, value]) ? "(hidden)" : value)),
  };
}

/** Answers `--find` or `--describe`. Words after `--find` need no quotes. */
async function lookUp(call: Call, context: Context): Promise<Answer> {
  const { find, endpoint, path } = call;
  if (find && call.describe) throw invalid("Give --find or --describe, not both");
  checkRepoIsUsed(context, []);
  if (find) {
    const words = [find, endpoint, path, call.method].filter(Boolean).join(" ");
    return foundRoutes(await readSwagger(context.api), words, context.full);
  }
  if (!endpoint) throw invalid("--describe needs an endpoint", FIND);
  const method = namedMethod(call);
  const bare = belowApi(path ?? endpoint).replace(/\/?(\?.*)?$/s, "");
  return describeRoute(await readSwagger(context.api), bare, method);
}

export default command({
  summary: "Send any request below /api/v1, or look up a route",
  scope: "either",
  action: "read",
  actions: ["read", "local_mutation", "remote_mutation", "destructive"],
  actionFor,
  args: {
    endpoint: word("With {owner}, {repo}, {branch}; a method may come first", {
      label: "endpoint",
    }),
    path: word("The endpoint, after a method", { label: "endpoint", hidden: true }),
  },
  flags: {
    method: choice("GET, or POST with a body", METHODS, { short: "X" }),
    rawField: rawFieldFlag,
    field: fieldFlag,
    input: inputFlag,
    header: headersFlag,
    paginate: toggle("Read every page"),
    include: toggle("Add the status and headers", { short: "i" }),
    output: text("Save a GET's reply to this file", { short: "o", label: "file" }),
    clobber: clobberFlag,
    silent: toggle("Print nothing", { hidden: true }),
    find: text("List this server's routes that have these words", { label: "words" }),
    describe: toggle("Show the endpoint's parameters and body fields"),
  },
  examples: [
    "api repos/{owner}/{repo}/tags --paginate -q '.[].name'",
    "api POST repos/{owner}/{repo}/branches -f new_branch_name=fix",
    'api --find "team member"',
    "api --describe POST repos/{owner}/{repo}/tags",
  ],
  async run(call, context): Promise<Outcome> {
    const { input, header: headers, paginate, include, output } = call;
    if (call.find || call.describe) {
      if (![sendsBody(call), headers, paginate, include, output, call.clobber].some(Boolean)) {
        return await lookUp(call, context);
      }
      throw invalid("--find and --describe send no request, so they take none of its flags");
    }
    const method = methodOf(call);
    const isRead = method === "GET";
    if (isRead && input) throw invalid("A GET has no body: drop --input, or name another method");
    if (!isRead && (paginate || output)) {
      throw invalid(`${paginate ? "--paginate" : "--output"} is for GET, not ${method}`);
    }
    if ([paginate, include, output].filter(Boolean).length > 1) {
      throw invalid("Give only one of --paginate, --include and --output");
    }
    if (output && headers) throw invalid("--output takes no --header");

    const given = call.path ?? call.endpoint!;
    const { target, body } = requestOf(call, method, context);
    const filling = call.field.flatMap(({ value, fills }) => fills ? String(value) : []);
    checkRepoIsUsed(context, [given, ...filling], target);
    const whole = withPageSize(target);
    const [client, endpoint] = routed(whole, context);
    const warnings = unknownKeys(context.api, method, whole, body);
    const told = async (said: Answer): Promise<Answer> => {
      const strays = await warnings;
      const hasStrayKeys = strays.length > 0;
      if (call.silent) return { verbatim: "" };
      return { ...said, ..."json" in said && { hasStrayKeys }, warnings: strays };
    };
    const answer = (reply: Reply): Promise<Answer> => {
      const sent = isRead ? undefined : Object.keys(body ?? {});
      const document = replyDocument(reply, context.full, sent);
      return told(include ? withHead(reply, document) : document);
    };

    const withWarnings = async (planned: Plan): Promise<Plan> =>
      context.dryRun ? { ...planned, warnings: await warnings } : planned;
    if (output) {
      const to = toFile(context.host, output, call.clobber);
      return await download(
        client,
        context.host,
        [{ endpoint, to }],
        ([{ path, size }]) => told({ data: { file: output, size }, file: path }),
      ).then(withWarnings);
    }
    if (paginate) return await told(await allPages(client, endpoint, { headers }, context.full));
    if (isRead) return await answer(await client.raw(endpoint, { headers }));

    const { keys, masked } = secrets(whole, body);
    const write = client.write<Reply>(method, endpoint, context.dryRun ? masked : body, {
      what: `${method} ${whole.split("?")[0]}`,
      // The caller knows what the request is for, and gets the reply to check it.
      expects: updated({}),
      check: hint(["api", belowApi(given).split("?")[0]], "to check"),
      headers,
      raw: true,
      secrets: keys,
      // By query, Gitea would pass over any key that it spells otherwise there.
      onOldTea:
        "send a list, a nested body, two secrets or texts with commas, or a long non-ASCII text",
    });
    const sending = plan([write], ([reply]) => answer(reply), async (error) => {
      if (error.code !== "VALIDATION_ERROR") throw error;
      const help = [
        ...(await warnings).map(note),
        hint(["api", "--describe", method, belowApi(given).split("?")[0]], "for its fields"),
      ];
      throw new AxiError(error.code, error.message, [...error.help, ...help], error.failure);
    });
    return await withWarnings(sending);
  },
});

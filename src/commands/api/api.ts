import {
  type ActionClass,
  type Answer,
  type Body,
  choice,
  command,
  type Endpoint,
  hint,
  invalid,
  type Outcome,
  plan,
  type Reply,
  required,
  text,
  toggle,
  updated,
  withQuery,
  word,
} from "../../core/mod.ts";
import {
  bodyOf,
  fieldFlag,
  fieldsAsQuery,
  inputFlag,
  rawFieldFlag,
} from "../../domain/api/body.ts";
import { endpointOf, filled, routed, withPageSize } from "../../domain/api/endpoint.ts";
import { headersFlag } from "../../domain/api/headers.ts";
import { type ApiCall, methodOf, METHODS } from "../../domain/api/method.ts";
import { allPages } from "../../domain/api/paginate.ts";
import { replyDocument, withHead } from "../../domain/api/reply.ts";
import { clobberFlag, toFile } from "../../domain/downloads/destination.ts";
import { download } from "../../domain/downloads/download.ts";

function actionFor(call: ApiCall): ActionClass {
  const method = methodOf(call);
  if (method === "GET") return call.output ? "local_mutation" : "read";
  return method === "DELETE" ? "destructive" : "remote_mutation";
}

/** The key whose value must stay out of tea's arguments and of `--dry-run`. */
function secretKey(endpoint: Endpoint, body: Body | undefined): string | undefined {
  const isSecret = /\/secrets\//.test(endpoint) ? /^data$/i : /password|token|secret/i;
  return Object.entries(body ?? {})
    .find(([key, value]) => typeof value === "string" && isSecret.test(key))?.[0];
}

export default command({
  summary: "Send any request below /api/v1",
  scope: "either",
  action: "read",
  actions: ["read", "local_mutation", "remote_mutation", "destructive"],
  actionFor,
  args: {
    endpoint: required(
      word("With {owner}, {repo}, {branch}; a method may come first", { label: "endpoint" }),
    ),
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
  },
  examples: [
    "api repos/{owner}/{repo}/tags --paginate -q '.[].name'",
    "api POST repos/{owner}/{repo}/branches -f new_branch_name=fix",
  ],
  async run(call, context): Promise<Outcome> {
    const { input, header: headers, paginate, include, output } = call;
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

    const pairs = [...call.rawField, ...call.field].map(({ key, value, fills }) => (
      { key, value: fills ? filled(String(value), context) : value }
    ));
    const inQuery = isRead || input !== undefined;
    const typed = endpointOf(call.path ?? call.endpoint, context);
    const whole = withPageSize(inQuery ? withQuery(typed, fieldsAsQuery(pairs)) : typed);
    const [client, endpoint] = routed(whole, context);
    const answer = (reply: Reply): Answer => {
      if (call.silent) return { verbatim: "" };
      const document = replyDocument(reply, context.full, isRead);
      return include ? withHead(reply, document) : document;
    };

    if (output) {
      const to = toFile(context.host, output, call.clobber);
      return await download(client, context.host, [{ endpoint, to }], ([{ path, size }]) => (
        { data: { file: output, size }, file: path }
      ));
    }
    if (paginate) return await allPages(client, endpoint, { headers }, context.full);
    if (isRead) return answer(await client.raw(endpoint, { headers }));

    const body = input ?? bodyOf(pairs);
    const [path] = whole.split("?");
    return plan([client.write<Reply>(method, endpoint, body, {
      what: `${method} ${path}`,
      // The caller knows what the request is for, and gets the reply to check it.
      expects: updated({}),
      check: hint(["api", path], "to check"),
      headers,
      raw: true,
      secret: secretKey(whole, body),
      // By query, Gitea would pass over any key that it spells otherwise there.
      onOldTea: "send a list, a nested body, two texts with commas or a long non-ASCII text",
    })], ([reply]) => answer(reply));
  },
});

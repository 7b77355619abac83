import assert from "node:assert/strict";
import { must, ROOT } from "../../scripts/lib/shell.ts";
import { checkRequests, swagger } from "../support/swagger.ts";

/** Each reply interface, with the definitions that it stands for. */
const DEFINITIONS = {
  Artifact: "ActionArtifact",
  Asset: "Attachment",
  Branch: "Branch",
  Comment: "Comment TimelineComment",
  Commit: "Commit",
  CommitStatus: "CommitStatus",
  Content: "ContentsResponse",
  DeployKey: "DeployKey",
  Organization: "Organization",
  OrgTeam: "Team",
  ProtectionRule: "BranchProtection",
  Webhook: "Hook",
  WikiEntry: "WikiPageMetaData",
  WikiPage: "WikiPage",
  Metadata: "Issue PullRequest",
  FormField: "IssueFormField",
  BranchProtection: "Branch",
  InlineComment: "PullReviewComment",
  Issue: "Issue",
  ItemBase: "Issue PullRequest",
  IssueTemplate: "IssueTemplate",
  Job: "ActionWorkflowJob",
  Label: "Label",
  Milestone: "Milestone",
  Notification: "NotificationThread",
  Progress: "ActionWorkflowJob ActionWorkflowRun",
  Pull: "PullRequest",
  PullEnd: "PRBranchInfo",
  Release: "Release",
  Repository: "Repository",
  Review: "PullReview",
  Run: "ActionWorkflowRun",
  Secret: "Secret",
  Signature: "CommitUser",
  Task: "ActionTask",
  TimelineEvent: "TimelineComment",
  TreeEntry: "GitEntry",
  User: "User",
  Variable: "ActionVariable",
  Workflow: "ActionWorkflow",
};

/** Properties that only a later Gitea or Forgejo has. */
const LATER_PROPERTIES =
  /\.(block_on_codeowner_reviews|default_target_branch|default_update_style)$|^(ActionArtifact\.run_id|ActionWorkflowRun\.created_at|Attachment\.type|Team\.visibility)$/;

/** The properties that a type spells out itself. A named type has its own line in the table. */
function propertiesOf({ kind, value }) {
  if (kind === "typeLiteral") return value.properties ?? [];
  const isMadeOfOthers = ["array", "union", "intersection", "parenthesized"].includes(kind);
  return isMadeOfOthers ? [value].flat().flatMap(propertiesOf) : [];
}

function strangers(known, properties, schema, prefix) {
  const { properties: listed, additionalProperties } = known.resolve(schema);
  return additionalProperties ? [] : properties.flatMap(({ name, tsType }) => {
    // A property in camel case, or under that symbol, is one that tea-axi adds.
    if (/[a-z][A-Z]|^MAY_BE_OF_TAG$/.test(name) || LATER_PROPERTIES.test(`${prefix}.${name}`)) {
      return [];
    }
    if (!listed?.[name]) return `${prefix}.${name}`;
    return strangers(known, propertiesOf(tsType), listed[name], `${prefix}.${name}`);
  });
}

Deno.test("every property of a reply's interface is in the server's definition of it", async () => {
  const declaring = `interface (${Object.keys(DEFINITIONS).join("|")})\\b`;
  const paths =
    (await must(["grep", "-rlE", declaring, "src/gitea", "src/git", "src/domain"], { cwd: ROOT }))
      .trim().split(
        "\n",
      );
  const [known, listing] = await Promise.all([
    swagger(),
    must([Deno.execPath(), "doc", "--json", "--private", ...paths], { cwd: ROOT }),
  ]);
  const symbols = Object.values(JSON.parse(listing).nodes).flatMap(({ symbols }) => symbols);
  const unknown = Object.entries(DEFINITIONS).flatMap(([name, definitions]) => {
    const properties = symbols.filter((one) => one.name === name)
      .flatMap(({ declarations }) => declarations[0].def?.properties ?? []);
    assert.ok(properties.length, `there is no interface ${name}`);
    return definitions.split(" ").flatMap((one) =>
      strangers(known, properties, { $ref: one }, one)
    );
  });
  assert.deepEqual(unknown, []);
});

Deno.test("a request is refused for a route, a method, a key or a value that the swagger lacks", async () => {
  const check = (method, endpoint, body = {}) =>
    checkRequests([{
      args: ["api", "-X", method, "-d", "@-", `/api/v1/repos/o/r/${endpoint}`],
      stdin: JSON.stringify(body),
    }]);
  await check("POST", "pulls/1/reviews", { comments: [{ new_position: 1 }] });
  for (
    const [fault, ...request] of [
      [/no such route/, "GET", "issues/1/nothing"],
      [/no such route/, "PUT", "issues/1"],
      [/no query key author/, "GET", "issues?author=me"],
      [/no state=merged/, "GET", "pulls?state=merged"],
      [/no body key comments\.line/, "POST", "pulls/1/reviews", { comments: [{ line: 1 }] }],
    ]
  ) await assert.rejects(check(...request), fault);
});

import assert from "node:assert/strict";
import { pass, startProxy } from "../../scripts/lib/proxy.ts";
import { through } from "../support/faults.ts";
import { newProject } from "../support/project.ts";
import { contributor, maintainer, newOrg, server } from "../support/server.ts";

/** The real Gitea, paging as later ones and Forgejo do: a request that names no page gets the first. */
function alwaysPaging(cap) {
  return startProxy(server.url, (passage) => {
    const { pathname, searchParams: query } = new URL(passage.seen.url, server.url);
    if (pathname.endsWith("/settings/api")) {
      return passage.response.writeHead(200, { "content-type": "application/json" })
        .end(JSON.stringify({ max_response_items: cap }));
    }
    query.set("page", query.get("page") ?? "1");
    query.set("limit", String(Math.min(cap, Number(query.get("limit") ?? 10))));
    passage.seen.url = `${pathname}?${query}`;
    return pass(passage);
  });
}

Deno.test("labels, milestones, reviews, comments and sub-issues are whole on a server that always pages", async () => {
  const org = await newOrg();
  const project = await newProject({ org });
  await project.pull();
  await project.issue();
  for (let n = 1; n <= 52; n++) await project.comment(2, `Comment ${n}`);
  for (let n = 1; n <= 11; n++) {
    await project.label(`own-${n}`);
    await maintainer.rest("POST", `orgs/${org}/labels`, { name: `org-${n}`, color: "#cccccc" });
    await project.milestone(`v${n}`);
    const event = n < 11 ? "COMMENT" : "REQUEST_CHANGES";
    await project.rest("POST", "pulls/1/reviews", { event, body: "Hm" }, contributor);
    const { number: index } = await project.issue();
    const child = { owner: org, repo: project.fullName.split("/")[1], index };
    await project.rest("POST", "issues/2/dependencies", child);
  }
  for (const cap of [50, 8]) {
    await using proxy = await alwaysPaging(cap);
    const ask = async (line) => (await through(proxy, line, { cwd: project.dir })).ok().data;
    assert.equal((await ask("label list")).labels.length, 22);
    assert.equal((await ask("label list --org")).labels.length, 11);
    assert.equal((await ask("milestone list")).milestones.length, 11);
    assert.equal((await ask("pr view 1 --only review")).pull_request.review, "changes_requested");
    assert.equal((await ask("issue view 2 --comments")).comments.length, 52);
    assert.equal((await ask("issue subissue list 2")).subissues.length, 11);
  }
});

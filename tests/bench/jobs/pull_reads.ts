import { api, axi, forgejoApi, inTurn, type Jobs, numbersIn, path } from "./job.ts";
import { FEEDBACK, PAGING } from "./texts.ts";

const REJECTED = "request_changes|changes.requested";
const FAILED = "fail|❌";
const PASSED = "pass|success|✓";
const ERROR = "grep -A8 FAIL|cut -c30-";
const LEAN_DIFF = "grep -Ev '^(index|---|\\+\\+\\+)'";

export function pullReads({ coupons, paging, returns, loyalty, merged, dropped, onMain }): Jobs {
  const red = coupons.number;
  const big = paging.number;
  return {
    "List the open PRs with review and CI state": () => ({
      facts: [
        inTurn(red, coupons.title, REJECTED),
        inTurn(red, coupons.title, FAILED),
        inTurn(returns.number, returns.title, "approved"),
        inTurn(returns.number, returns.title, PASSED),
        inTurn(loyalty.number, loyalty.title, FAILED),
        inTurn(big, paging.title, PASSED),
      ],
      absent: [dropped.title],
      ways: {
        tea:
          "for n in $(tea pr -f index -o simple);do tea pr $n;done|grep -E '# #|CI:| by @'|tr -s ' '",
        api:
          `tea api ${
            path("pulls?state=open")
          }|jq -r '.[]|"\\(.number) \\(.head.sha) \\(.title)"'|` +
          `while read n s t;do echo $n $t $(${api("commits/$s/status", "-r .state")}) ` +
          `$(${api("pulls/$n/reviews", "-r '.[].state'")});done`,
        gitea: "gitea-axi pr list|grep '^  '|cut -d, -f1,2,6|" +
          "while read r;do echo $r $(gitea-axi pr checks ${r%%,*}|grep -o '[1-9] failed'||echo pass);done",
        forgejo:
          "forgejo-axi pr list --fields number,title,checks_state,review_decision|grep '^  1'",
        plain: "tea-axi pr list --fields checks",
        axi: "tea-axi pr list --only number,title,review,checks|tail +3",
      },
    }),

    "Find what blocks a PR": () => ({
      facts: ["CI / test", new RegExp(REJECTED, "i"), "reviewer"],
      ways: {
        tea: `tea pr ${red}|grep •|tr -s ' '`,
        api: [
          api(`pulls/${red}`, "-r .mergeable,.head.ref"),
          (read) =>
            api(
              `commits/${read.split("\n")[1]}/status`,
              `-r '.statuses[]|select(.status!="success").context'`,
            ),
          api(`pulls/${red}/reviews`, "-r '.[]|.user.login,.state'"),
        ],
        gitea: [
          `gitea-axi pr view ${red} --reviews|grep -A1 -e '- author'`,
          `gitea-axi pr checks ${red}|grep ,fail`,
        ],
        forgejo: [
          `forgejo-axi pr mergeability ${red}|grep reasons`,
          `forgejo-axi pr checks ${red}|grep ,failure|cut -d, -f1`,
          `forgejo-axi pr reviews ${red} --json|jq -r '.reviews[]|.user,.state'`,
        ],
        ...axi(`pr view ${red}`, " -q .blockers[]"),
      },
    }),

    "Find the error behind a red check": () => {
      const job = (sha) => `jobs[]|select(.head_sha=="'$(${sha})'").id'`;
      return {
        facts: ["ignores a coupon", "Expected: 40", "Received: 36", "coupon.test.js:18"],
        ways: {
          tea: [
            "tea actions runs ls --status failure -o simple|grep coupons",
            (read) => `tea actions runs logs ${numbersIn(read)[0]}|${ERROR}`,
          ],
          api: [
            api("actions/jobs?status=failure", `'.${job(api(`pulls/${red}`, "-r .head.sha"))}`),
            (id) => `tea api ${path(`actions/jobs/${id}/logs`)}|${ERROR}`,
          ],
          forgejo: [
            forgejoApi(
              "actions/jobs?status=failure",
              `'.data.${job(`forgejo-axi pr view ${red} --json|jq -r .pull_request.head_sha`)}`,
            ),
            (id) => forgejoApi(`actions/jobs/${id}/logs`, `-r .data|${ERROR}`),
          ],
          ...axi(`pr checks ${red} --log-failed`, " -q .logs[].excerpt[].text"),
        },
      };
    },

    "Read the review comments on my PR": () => ({
      facts: [
        "src/coupon.js",
        ...FEEDBACK.map(({ line, code, body }) => inTurn(`\\b${line}\\b|${code}`, body)),
      ],
      ways: {
        api: `for r in $(${api(`pulls/${red}/reviews`, "'.[].id'")});do tea api ${
          path(`pulls/${red}/reviews/$r/comments`)
        };done|jq -r '.[]|.path,.position,.body'`,
        gitea: `gitea-axi pr view ${red} --reviews|grep @@`,
        forgejo:
          `forgejo-axi pr reviews ${red} --json|jq -r '.reviews[].comments[]|.path,.position,.body'`,
        ...axi(`pr view ${red} --unresolved`, " -q '.unresolved[]|select(.id)|.path,.line,.body'"),
      },
    }),

    "Read a PR's description and whole diff": () => ({
      facts: [
        /first\s+50\s+rows/,
        ...Object.keys(PAGING.files),
        "rows[limit].id",
        "toHaveLength(200)",
      ],
      ways: {
        api: [
          api(`pulls/${big}`, "-r .title,.body"),
          `tea api ${path(`pulls/${big}.diff`)}|${LEAN_DIFF}`,
        ],
        gitea: [
          `gitea-axi pr view ${big}|grep -E 'title:|body:'`,
          `gitea-axi pr diff ${big} --full|sed -n 's/^  diff: //p'|jq -r .|${LEAN_DIFF}`,
        ],
        forgejo: [
          `forgejo-axi pr view ${big} --fields title,body`,
          `forgejo-axi pr diff ${big} --json|jq -r .diff|${LEAN_DIFF}`,
        ],
        plain: `tea-axi pr view ${big} --diff`,
        axi: `tea-axi pr view ${big} --diff --only title,body`,
      },
    }),

    "List the files that a PR changes": () => ({
      facts: Object.keys(PAGING.files),
      ways: {
        api: api(`pulls/${big}/files`, "-r '.[].filename'"),
        gitea: `gitea-axi pr diff ${big} --full|grep -oP '\\+\\+\\+ b/\\K[^\\\\]+'`,
        forgejo: `forgejo-axi pr diff ${big} --full|grep -oP '\\+\\+\\+ b/\\K[^\\\\"]+'`,
        ...axi(`pr diff ${big} --name-only`, "|tail -1"),
      },
    }),

    "Read one file of a PR's diff": () => {
      const one = "sed -n '/^+++.*paging.js/,/^diff/p'";
      return {
        facts: ["DEFAULT_SIZE = 50", "rows[limit].id"],
        absent: ["toHaveLength"],
        ways: {
          api: `tea api ${path(`pulls/${big}.diff`)}|${one}`,
          gitea: `gitea-axi pr diff ${big} --full|sed -n 's/^  diff: //p'|jq -r .|${one}`,
          forgejo: `forgejo-axi pr diff ${big} --json|jq -r .diff|${one}`,
          ...axi(`pr diff ${big} --file src/paging.js`, " -q .diff|tail +6"),
        },
      };
    },

    "Find the commit that a PR was merged as": () => {
      const [{ number, merge_commit_sha }] = merged;
      return {
        facts: [merge_commit_sha],
        ways: {
          api: api(`pulls/${number}`, "-r .merge_commit_sha"),
          forgejo: `forgejo-axi pr merged ${number}|grep commit`,
          ...axi(`pr view ${number}`, " -q .merge_commit_sha"),
        },
      };
    },

    "List the merged PRs": () => ({
      facts: merged.map(({ number, title }) => inTurn(number, title)),
      absent: [dropped.title],
      ways: {
        tea: "for n in $(tea pr --state closed -f index -o simple);do tea pr $n -o json;done|" +
          "jq -r 'select(.hasMerged)|.index,.title'",
        api: api("pulls?state=closed", "-r '.[]|select(.merged)|.number,.title'"),
        gitea:
          "gitea-axi pr list --state closed --fields mergedAt|grep -E 'ago$|now$'|cut -d, -f1,2",
        forgejo: "forgejo-axi pr list --state closed --fields number,title,merged|grep ,true",
        ...axi("pr list -s merged", " --only number,title|tail +3"),
      },
    }),

    "Audit CI: the failed runs on main, and their jobs": () => {
      const filter = `jobs[]|select(.head_branch=="main")|.run_id,.name'`;
      return {
        facts: [inTurn(`\\b${onMain[0].id}\\b`, "build"), inTurn(`\\b${onMain[2].id}\\b`, "lint")],
        absent: [/\btest$/m],
        ways: {
          // tea shows no job's conclusion, so the logs have to tell.
          tea: [
            "tea actions runs ls --status failure --branch main -o simple|cut -d' ' -f1",
            (read) =>
              `for r in ${numbersIn(read).join(" ")};do echo $r;` +
              "tea actions runs logs $r|grep -E '^Job:|Job failed'|grep -B1 failed|grep ^Job;done",
          ],
          api: api("actions/jobs?status=failure", `-r '.${filter}`),
          forgejo: forgejoApi("actions/jobs?status=failure", `-r '.data.${filter}`),
          plain: "tea-axi run list -b main -s failure --fields failed_jobs",
          axi: "tea-axi run list -b main -s failure --only id,failed_jobs|tail +3",
        },
      };
    },
  };
}

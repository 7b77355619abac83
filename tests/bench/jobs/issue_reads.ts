import { api, axi, forgejoApi, inTurn, type Jobs, onOneLine, path } from "./job.ts";
import { NOTES, THREAD } from "./texts.ts";

const ROW = `"\\(.number) \\(.title)"`;
const STATE_ROW = `"\\(.number) \\(.title) \\(.state)"`;
/** Columns of a TOON table, with spaces between them, which cost fewer tokens than commas. */
const cells = (which) => `grep -oP '^  \\K.*'|cut -d, -f${which}|tr , ' '`;
const listed = (items) => items.map(({ number, title }) => onOneLine(number, title));
const has = (issue, name) => issue.labels.some((label) => label.name === name);

/** The facts of a list that holds the issues that fit, and no other. */
function exactly(issues, fits) {
  return { facts: listed(issues.filter(fits)), absent: listed(issues.filter((one) => !fits(one))) };
}

export function issueReads({ issues, thread, milestone, paging, suppliers }): Jobs {
  const open = issues.filter(({ state }) => state === "open");
  const n = thread.number;
  return {
    "List the open bugs": () => ({
      ...exactly(issues, (issue) => issue.state === "open" && has(issue, "bug")),
      ways: {
        tea: "tea i -L bug -f index,title -o simple",
        api: api("issues?labels=bug", `-r '.[]|${ROW}'`),
        gitea: `gitea-axi issue list --label bug|${cells("1,2")}`,
        forgejo: `forgejo-axi issue list --label bug --json|jq -r '.issues[]|${ROW}'`,
        ...axi("issue list --label bug", ` -q '.[]|${ROW}'`),
      },
    }),

    "Count the open issues": () => ({
      facts: [onOneLine(open.length)],
      ways: {
        tea: "for p in 1 2 3;do tea i -p $p --lm 50 -f index -o simple;done|wc -l",
        api: `tea api -i ${path("issues?type=issues")} 2>&1|grep ^X-Total`,
        gitea: "gitea-axi issue list|head -1",
        forgejo: "forgejo-axi issue list|grep total:",
        ...axi("issue list -L 0", " -q .total"),
      },
    }),

    "Find the open issues without a label": () => ({
      ...exactly(issues, ({ state, labels }) => state === "open" && !labels.length),
      ways: {
        tea:
          `for p in 1 2;do tea i -p $p --lm 50 -f index,title,labels -o csv;done|grep '""$'|tr -d '"'`,
        api: `for p in 1 2;do tea api "${
          path("issues?type=issues")
        }&limit=50&page=$p";done|jq -r '.[]|select(.labels==[])|${ROW}'`,
        gitea:
          `gitea-axi issue list --limit 99 --sort created --fields labels|grep '""$'|cut -d, -f1,2`,
        forgejo: `forgejo-axi issue list --json|jq -r '.issues[]|select(.labels==[])|${ROW}'`,
        ...axi("issue list --no-label", ` -q '.[]|${ROW}'`),
      },
    }),

    "Search for earlier reports, open or closed": () => ({
      facts: issues.filter(({ title }) => title.includes("currency"))
        .map(({ number, title, state }) => onOneLine(number, title, state)),
      absent: ["dark mode"],
      ways: {
        tea: "tea i -k currency --state all -f index,title,state -o simple",
        api: api("issues?q=currency&state=all", `-r '.[]|${STATE_ROW}'`),
        gitea: `gitea-axi search issues currency --state all|${cells("1-3")}`,
        forgejo:
          `forgejo-axi issue list --state all --json|jq -r '.issues[]|${STATE_ROW}'|grep currency`,
        ...axi("search issues currency", ` -q '.[]|${STATE_ROW}'`),
      },
    }),

    "Read an issue and its whole thread": () => ({
      facts: [
        THREAD.title,
        /eleven\s+orders/,
        "reader",
        ...THREAD.comments.map((body) => new RegExp(body.match(/\w+/g).slice(-3).join("\\W+"))),
      ],
      ways: {
        tea: `tea i ${n} --comments -o json|jq -r '.title,.body,(.comments[]|.author,.body)'`,
        api: [
          api(`issues/${n}`, "-r .title,.body"),
          api(`issues/${n}/comments`, "-r '.[]|.user.login,.body'"),
        ],
        gitea: `gitea-axi issue view ${n} --comments --full`,
        forgejo:
          `forgejo-axi issue view ${n} --full --json|jq -r '.issue.title,.issue.body,(.comments[]|.user,.body)'`,
        plain: `tea-axi issue view ${n} -c --full`,
        axi: `tea-axi issue view ${n} -c -q '.title,.body,(.comments[]|.author,.body)'`,
      },
    }),

    "Read the last word of a thread": () => ({
      facts: [THREAD.comments.at(-1), "maintainer"],
      ways: {
        tea: `tea i ${n} --comments -o json|jq -r '.comments[-1]|.author,.body'`,
        api: api(`issues/${n}/comments`, "-r 'last|.user.login,.body'"),
        gitea: `gitea-axi issue view ${n} --comments|tail -2|head -1`,
        forgejo: `forgejo-axi issue view ${n} --json|jq -r '.comments[-1]|.user,.body'`,
        ...axi(`issue view ${n} --last 1`, " -q '.comments[]|.author,.body'"),
      },
    }),

    "See the state and assignee of three issues": () => ({
      facts: [issues[1], issues[6], issues[10]].map(({ number, state, assignee }) =>
        inTurn(`\\b${number}\\b`, state, assignee.login)
      ),
      ways: {
        tea: "for n in 2 7 11;do tea i $n -o json;done|jq -r '.index,.state,.assignees[]'",
        api: `for n in 2 7 11;do tea api ${
          path("issues/$n")
        };done|jq -r '.number,.state,.assignees[].login'`,
        gitea:
          "for n in 2 7 11;do gitea-axi issue view $n --fields assignees;done|grep -E 'number:|state:|assignees:'|cut -d: -f2",
        forgejo:
          "for n in 2 7 11;do forgejo-axi issue view $n --json;done|jq -r '.issue|.number,.state,.assignees[]'",
        ...axi("issue view 2 7 11", " --only number,state,assignees|tail -3"),
      },
    }),

    "See how far a milestone is, and when it is due": () => {
      const own = issues.filter((issue) => issue.milestone?.id === milestone.id);
      const left = own.filter(({ state }) => state === "open").length;
      const filter = ".open_issues,.closed_issues,.due_on";
      return {
        facts: [onOneLine(left), onOneLine(own.length - left), "2031-03-31"],
        ways: {
          tea: "tea ms -o simple",
          api: api("milestones/v1.3", `-r ${filter}`),
          forgejo: forgejoApi("milestones/v1.3", `-r '.data|${filter}'`),
          ...axi("milestone view v1.3", " -q .open_issues,.closed_issues,.due"),
        },
      };
    },

    "See my issues and the reviews asked of me": () => {
      const mine = open.filter(({ assignee }) => assignee?.login === "maintainer");
      const asked = "repos/issues/search?review_requested=true";
      return {
        facts: listed([...mine, paging, suppliers]),
        absent: ["Loyalty"],
        ways: {
          api: [
            api("issues?assigned_by=maintainer", `-r '.[]|${ROW}'`),
            `tea api ${asked}|jq -r '.[]|${ROW}'`,
          ],
          forgejo: [
            "forgejo-axi issue list --assignee maintainer --fields number,title|grep ,",
            `forgejo-axi api GET ${asked} --json|jq -r '.data[]|${ROW}'`,
          ],
          ...axi("status", ` -q '.assigned[],.review_requests[]|${ROW}'`),
        },
      };
    },

    "Read the latest release's notes": () => ({
      facts: ["v1.2.0", ...NOTES.split("\n").filter(Boolean)],
      ways: {
        api: api("releases/latest", "-r .tag_name,.body"),
        forgejo: forgejoApi("releases/latest", "-r '.data|.tag_name,.body'"),
        ...axi("release view", " -q .tag,.body"),
      },
    }),
  };
}

import {
  again,
  bareRef,
  command,
  hint,
  invalid,
  names,
  type Outcome,
  quoted,
  refFlag,
  required,
  text,
  toggle,
} from "../../core/mod.ts";
import { branchName } from "../../domain/branches/name.ts";
import { changesFor, parentFor } from "../../domain/commits/changes.ts";
import { committing } from "../../domain/commits/committing.ts";
import { fileEditFlags, readEdits } from "../../domain/commits/edits.ts";
import { proposalFor } from "../../domain/commits/proposal.ts";
import { shaValue } from "../../domain/commits/refs.ts";

export default command({
  summary: "Commit to a branch, without a clone",
  scope: "repo",
  action: "remote_mutation",
  actions: ["remote_mutation", "destructive"],
  actionFor: (input) => input.delete.length ? "destructive" : "remote_mutation",
  flags: {
    message: required(text("The message", { short: "m" })),
    branch: required(branchName("Made if it is missing", { short: "b" })),
    from: refFlag("Where a missing branch starts, and the base of --pr"),
    ...fileEditFlags,
    pr: toggle("Open a PR too, titled by the message"),
    reviewer: names("With --pr: users or org/team to ask", { label: "login" }),
  },
  examples: [
    'commit create -m "Fix a typo" --branch typo --replace README.md --old teh --new the --pr',
    'commit create -m "Move the logo" --branch main --put img/logo.png=logo.png --delete logo.png',
  ],
  async run(input, context): Promise<Outcome> {
    const { branch, message, pr, reviewer } = input;
    const from = input.from && bareRef(input.from, "heads");
    if (reviewer.length && !pr) throw invalid("--reviewer needs --pr", again(["--pr"]));
    const edits = await readEdits(input, context);
    const { repo, api } = context;
    if (edits.length > 1) api.expectList();
    const [parent, propose] = await Promise.all([
      parentFor(repo, branch, input.from),
      pr ? proposalFor(context, { ...input, from }) : undefined,
    ]);
    const changes = await changesFor(repo, parent, edits);
    if (!changes.length && parent.isNew) {
      throw invalid(`Nothing to commit: the files are so already at ${quoted(parent.ref)}`);
    }
    if (from && !parent.isNew) {
      api.warn(`${branch} exists already, so it does not start at ${from}`);
    }

    const finish = (sha: string): Outcome | Promise<Outcome> => {
      const data = {
        sha: shaValue(sha),
        already: changes.length ? undefined : true,
        branched_from: parent.isNew && parent.sha ? parent.ref : undefined,
      };
      return propose?.(({ number, html_url: url }, wasOpen) => ({
        block: "commit",
        data: { ...data, pr: number, url },
        warnings: wasOpen && reviewer.length
          ? [`#${number} was open already, so nobody was asked to review`]
          : [],
        hints: [hint(["pr", "checks", number, "--watch"], "to monitor CI")],
      })) ?? { block: "commit", data };
    };
    if (!changes.length) return await finish(parent.sha!);
    return await committing(repo, { branch, parent, message, changes }, finish);
  },
});

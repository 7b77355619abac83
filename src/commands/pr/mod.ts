import type { Noun } from "../../core/mod.ts";

export default {
  summary: "Pull requests",
  verbs: {
    list: () => import("./list.ts"),
    view: () => import("./view.ts"),
    create: () => import("./create.ts"),
    edit: () => import("./edit.ts"),
    merge: () => import("./merge.ts"),
    checks: () => import("./checks.ts"),
    wait: () => import("./wait.ts"),
    diff: () => import("./diff.ts"),
    review: () => import("./review.ts"),
    "review-comment": () => import("./review_comment.ts"),
    comment: () => import("./comment.ts"),
    ready: () => import("./ready.ts"),
    close: () => import("./close.ts"),
    reopen: () => import("./reopen.ts"),
    "update-branch": () => import("./update_branch.ts"),
    checkout: () => import("./checkout.ts"),
    download: () => import("./download.ts"),
    revert: () => import("./revert.ts"),
    status: () => import("./status.ts"),
    lock: () => import("./lock.ts"),
    unlock: () => import("./unlock.ts"),
  },
} satisfies Noun;

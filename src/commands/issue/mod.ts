import type { Noun } from "../../core/mod.ts";

export default {
  summary: "Issues",
  verbs: {
    list: () => import("./list.ts"),
    view: () => import("./view.ts"),
    create: () => import("./create.ts"),
    edit: () => import("./edit.ts"),
    close: () => import("./close.ts"),
    reopen: () => import("./reopen.ts"),
    comment: () => import("./comment.ts"),
    wait: () => import("./wait.ts"),
    download: () => import("./download.ts"),
    status: () => import("./status.ts"),
    develop: () => import("./develop.ts"),
    delete: () => import("./delete.ts"),
    lock: () => import("./lock.ts"),
    unlock: () => import("./unlock.ts"),
    pin: () => import("./pin.ts"),
    unpin: () => import("./unpin.ts"),
    transfer: () => import("./transfer.ts"),
    "subissue add": () => import("./subissue_add.ts"),
    "subissue remove": () => import("./subissue_remove.ts"),
    "subissue list": () => import("./subissue_list.ts"),
  },
  aliases: { "blocked-by": "subissue" },
} satisfies Noun;

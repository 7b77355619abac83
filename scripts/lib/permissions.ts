const VARIABLES = [
  "HOME",
  "USERPROFILE",
  "LOCALAPPDATA",
  "XDG_CONFIG_HOME",
  "TEA_AXI_READ_ONLY",
  "TEA_AXI_TEA_CONFIG_DIR",
  // These change which server, repository or branch is meant.
  "GH_HOST",
  "GH_REPO",
  "GIT_DIR",
  "GIT_WORK_TREE",
  "GIT_COMMON_DIR",
  "GIT_CEILING_DIRECTORIES",
  "GIT_SSH_COMMAND",
  "GIT_CONFIG_*",
  // A dependency of isomorphic-git reads this as it loads. Its value changes nothing here.
  "IGNORE_TEST_WIN32",
];

/** The names that `GIT_CONFIG_*` stands for, as far as 16 settings go. */
const GIT_CONFIG_NAMES = [
  ...["GLOBAL", "SYSTEM", "NOSYSTEM", "PARAMETERS", "COUNT"],
  ...Array.from({ length: 16 }, (_, at) => [`KEY_${at}`, `VALUE_${at}`]).flat(),
].map((name) => `GIT_CONFIG_${name}`);

/** Deno 1 takes no pattern in `--allow-env`. */
export function forDeno1(permission: string): string {
  return permission.replace("GIT_CONFIG_*", GIT_CONFIG_NAMES.join(","));
}

/** All that tea-axi may do. The executable has these built in. */
export const PERMISSIONS: readonly string[] = [
  "--allow-run=tea",
  "--allow-read",
  `--allow-env=${VARIABLES.join(",")}`,
];

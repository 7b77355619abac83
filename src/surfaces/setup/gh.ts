import { command, PROGRAM, type Reading } from "../../core/mod.ts";

const MARK = "gh on Gitea, by tea-axi";

const SCRIPT = `#!/bin/sh
# ${MARK}. Save this as an executable file named gh, early on the PATH.
# A call about a server that tea has a login for goes to tea-axi, and any other to the real gh.

find_real_gh() {
  set -f
  IFS=:
  for folder in $PATH; do
    file=\${folder:-.}/gh
    [ -f "$file" ] && [ -x "$file" ] || continue
    head -c 200 "$file" | grep -q '${MARK}' || { printf '%s\\n' "$file"; return; }
  done
}

# gh makes the folder of a download. tea-axi itself may not write to the disk.
make_folder() {
  [ -z "\${TEA_AXI_READ_ONLY-}" ] || return
  case " $* " in *' --dry-run '*) return ;; esac
  while [ $# -gt 0 ]; do
    case $1 in
      -D | --dir) [ -z "\${2-}" ] || mkdir -p -- "$2" ;;
      --dir=?*) mkdir -p -- "\${1#*=}" ;;
    esac
    shift
  done
}

real_gh=$(find_real_gh)
if [ -n "$real_gh" ] && ! ${PROGRAM} gh --handles "$@" </dev/null >/dev/null 2>&1; then
  exec "$real_gh" "$@"
fi
case "\${1-} \${2-}" in 'run download' | 'release download') make_folder "$@" ;; esac
exec ${PROGRAM} gh "$@"
`;

export default command({
  summary: "Print a script that stands in for gh on Gitea",
  scope: "none",
  action: "read",
  examples: ["setup gh", "setup gh -q .file"],
  run: (): Reading => ({ verbatim: SCRIPT, about: { file: "~/.local/bin/gh" } }),
});

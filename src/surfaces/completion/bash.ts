import { completion, type Node, type Option, quote, type Tree } from "./tree.ts";

/** `--state:s:choice:open,closed`. */
function spec({ name, short = "", takes, values }: Option): string {
  return `--${name}:${short}:${takes}:${values.join(",")}`;
}

function branch({ paths, next, options, files }: Node): string {
  const words = quote(next.map(({ word }) => word).join(" "));
  const sets = `next=${words} options=${quote(options.map(spec).join(" "))} files=${
    files ? 1 : ""
  }`;
  return `    ${paths.map(quote).join(" | ")}) ${sets} ;;`;
}

// macOS has bash 3.2, so there are no associative arrays and no mapfile.
function script({ nodes }: Tree): string {
  return `# tea-axi completions for bash.

_tea_axi_node() {
  case $1 in
${nodes.map(branch).join("\n")}
    *) return 1 ;;
    esac
}

_tea_axi_option() {
  local spec
  for spec in $options; do
    [[ $spec == "$1":* || $spec == --*:"\${1#-}":*:* ]] || continue
    values=\${spec##*:} spec=\${spec%:*}
    takes=\${spec##*:}
    [ "$takes" = nothing ] && takes=
    return
  done
}

_tea_axi() {
  local here=tea-axi current=\${COMP_WORDS[COMP_CWORD]} next options files takes='' values word at prefix=''
  _tea_axi_node "$here"
  for ((at = 1; at < COMP_CWORD; at++)); do
    word=\${COMP_WORDS[at]}
    if [ "$word" = = ]; then continue
    elif [ -n "$takes" ]; then takes=
    elif [[ $word == -* ]]; then _tea_axi_option "$word"
    elif _tea_axi_node "$here $word"; then here="$here $word"
    fi
  done
  # bash 4 makes a word of the "=" in --flag=value, and bash 3 does not.
  [ "$current" = = ] && current=
  if [[ -z $takes && $current == --*=* ]]; then
    _tea_axi_option "\${current%%=*}"
    current=\${current#*=}
  fi
  if [[ $takes == list && $current == *,* ]]; then prefix=\${current%,*}, current=\${current##*,}; fi

  if [ -n "$takes" ]; then
    next=\${values//,/ } files=
    [ "$takes" = file ] && files=1
  elif [[ $current == -* ]]; then
    next='' files=
    for word in $options; do next="$next \${word%%:*}"; done
  fi
  COMPREPLY=()
  for word in $next; do
    [[ $word == "$current"* ]] && COMPREPLY+=("$prefix$word")
  done
  # Where the reply is empty, "-o default" offers files.
  [ -n "$files" ] || compopt +o default 2>/dev/null
  return 0
}

complete -o default -F _tea_axi tea-axi
`;
}

export default completion("bash", `add eval "$(tea-axi completion bash)" to ~/.bashrc`, script);

import { completion, type Node, type Option, quote, type Tree } from "./tree.ts";

/** `--state:s:choice:open,closed:Help`. */
function spec({ name, short = "", takes, values, help }: Option): string {
  return quote(`--${name}:${short}:${takes}:${values.join(",")}:${help}`);
}

function branch({ paths, next, options, files }: Node): string {
  const words = next.map(({ word, help }) => quote(`${word}:${help}`)).join(" ");
  const sets = `next=(${words}) flags=(${options.map(spec).join(" ")}) files=${files ? 1 : ""}`;
  return `    ${paths.map(quote).join(" | ")}) ${sets} ;;`;
}

function script({ nodes }: Tree): string {
  return `#compdef tea-axi

_tea_axi_node() {
  case $1 in
${nodes.map(branch).join("\n")}
    *) return 1 ;;
    esac
}

_tea_axi_option() {
  local spec parts
  for spec in $flags; do
    parts=("\${(@s/:/)spec}")
    [[ $1 == $parts[1] || $1 == -\${parts[2]:-:} ]] || continue
    takes=\${parts[3]#nothing} values=(\${(s/,/)parts[4]})
    return
  done
}

_tea-axi() {
  local here=tea-axi files takes word
  local -a next flags values
  _tea_axi_node $here
  for word in "\${(@)words[2,CURRENT-1]}"; do
    if [[ -n $takes ]]; then takes=
    elif [[ $word == -* ]]; then _tea_axi_option $word
    elif _tea_axi_node "$here $word"; then here="$here $word"
    fi
  done
  if [[ -z $takes && $PREFIX == --*=* ]]; then
    _tea_axi_option \${PREFIX%%=*}
    compset -P 1 '*='
  fi

  if [[ $takes == list ]]; then _values -s , field $values
  elif [[ $takes == choice ]]; then compadd -a values
  elif [[ $takes == file ]]; then _files
  elif [[ -n $takes ]]; then _message value
  elif [[ $PREFIX == -* ]]; then
    next=()
    for word in $flags; do next+=("\${word%%:*}:\${word#*:*:*:*:}"); done
    _describe -t options flag next
  elif [[ -n $files ]]; then _files
  else _describe -t commands command next
  fi
}

if [[ $funcstack[1] == _tea-axi ]]; then _tea-axi "$@"; else compdef _tea-axi tea-axi; fi
`;
}

export default completion(
  "zsh",
  `add eval "$(tea-axi completion zsh)" to ~/.zshrc after compinit, or save as _tea-axi on the fpath`,
  script,
);

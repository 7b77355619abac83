# shellcheck shell=bash
# Sourced by the scripts beside it. Puts the programs they need on the PATH, from .tools/ where the
# machine has none that is new enough.

root=$(CDPATH='' cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
export DENO_NO_UPDATE_CHECK=1

# conda_create <folder> <conda's arguments>...
conda_create() {
  local prefix=$1 manager
  shift
  for manager in micromamba mamba conda; do
    command -v "$manager" >/dev/null || continue
    echo "Installing from conda-forge into ${prefix#"$root"/}" >&2
    rm -rf "$prefix"
    "$manager" create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@" >&2
    return
  done
  echo "Install $* on the PATH, or install micromamba, mamba or conda so that this script can." >&2
  return 1
}

# at_least <version> <command that prints a version>...
at_least() {
  local least=$1 found
  shift
  found=$("$@" 2>/dev/null | grep -Eo '[0-9]+(\.[0-9]+)+' | head -n 1) || return 1
  [ "$(printf '%s\n' "$least" "$found" | sort -t . -k 1,1n -k 2,2n -k 3,3n | head -n 1)" = "$least" ]
}

usable() {
  case $1 in
    deno) at_least 2.8 deno --version ;;
    gitea) at_least 1.25 gitea --version ;;
    # Earlier ones do not know the runners that the workflows name.
    actionlint) at_least 1.7.8 actionlint --version ;;
    shellcheck) at_least 0.9 shellcheck --version ;;
    # conda's builds of these two lose their libraries when the clone is moved.
    ruby) ruby --disable-gems -r digest -e '' 2>/dev/null ;;
    zsh) zsh -f -c 'zmodload zsh/complete' 2>/dev/null ;;
    # A distribution's tea may call itself "development", so it is judged by having `api`.
    tea) XDG_CONFIG_HOME=$root/.tools/no-config tea api --help 2>/dev/null | grep -- --method >/dev/null ;;
    *) command -v "$1" >/dev/null ;;
  esac
}

# Puts one program of .tools/bin on the PATH. All of that folder would hide the machine's own
# programs, such as a newer tea.
use_installed() {
  local folder=$root/.tools/only/$1
  [ -x "$root/.tools/bin/$1" ] || return 1
  mkdir -p "$folder"
  [ -L "$folder/$1" ] || ln -sf "../../bin/$1" "$folder/$1"
  export PATH=$folder:$PATH
}

# need <program>...: each is a package of environment.yml.
need() {
  local program spec prefix missing=() specs=()
  for program in "$@"; do
    usable "$program" || { use_installed "$program" && usable "$program"; } || missing+=("$program")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  for program in "${missing[@]}"; do
    spec=$(grep -Eo "^  - $program(=[0-9.]+)?\$" "$root/environment.yml") || {
      echo "$program is not in environment.yml" >&2
      exit 1
    }
    specs+=("${spec#  - }")
  done
  prefix=$root/.tools/$(IFS=-; echo "${missing[*]}")
  conda_create "$prefix" "${specs[@]}" || exit 1
  mkdir -p "$root/.tools/bin"
  for program in "${missing[@]}"; do
    ln -sf "../${prefix##*/}/bin/$program" "$root/.tools/bin/$program"
    use_installed "$program"
  done
}

# Sets $offline_deno to the one Deno that compiles without a download: it is its own runtime.
need_offline_deno() {
  offline_deno=$root/.tools/deno1/bin/deno
  [ -x "$offline_deno" ] || conda_create "$root/.tools/deno1" deno=1.41.0 || exit 1
}

# Sets $reftable_git to a Git that can make a reftable repository, which the machine's may not.
need_reftable_git() {
  reftable_git=git
  at_least 2.46 git --version && return
  reftable_git=$root/.tools/new-git/bin/git
  at_least 2.46 "$reftable_git" --version || conda_create "$root/.tools/new-git" 'git>=2.46' || exit 1
}

# Sets $TEA_AXI_TEST_GH to the gh that the gh face follows. Only its help is read.
need_real_gh() {
  export TEA_AXI_TEST_GH=$root/.tools/real-gh/bin/gh
  [ -x "$TEA_AXI_TEST_GH" ] || conda_create "$root/.tools/real-gh" gh=2.102.0 || exit 1
}

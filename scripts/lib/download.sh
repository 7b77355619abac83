# shellcheck shell=bash
# Sourced by the scripts that download a program from a release. They set $release to its JSON.

fail() {
  echo "$1" >&2
  exit 1
}
get() {
  curl --fail --silent --show-error --location --retry 3 "$@"
}

# This machine, as Go names it.
# shellcheck disable=SC2034
case $(uname -s) in
  Linux) os=linux suffix= ;;
  Darwin) os=darwin suffix= ;;
  *) os=windows suffix=.exe ;;
esac
# shellcheck disable=SC2034
case $(uname -m) in
  arm64 | aarch64) arch=arm64 ;;
  *) arch=amd64 ;;
esac

url_of() {
  jq -er --arg name "$1" '.assets[] | select(.name == $name).browser_download_url' <<<"${release:?}" ||
    fail "The release has no $1"
}

# install_asset <name> <name of the asset with its SHA-256> <path>
install_asset() {
  local program checksums sum
  program=$(url_of "$1")
  checksums=$(url_of "$2")
  mkdir -p "$(dirname "$3")"
  get --output "$3.part" "$program"
  sum=$(sha256sum <"$3.part")
  get "$checksums" | grep "^${sum%% *} .*$1" >/dev/null || {
    rm "$3.part"
    fail "$1 does not match $2"
  }
  chmod +x "$3.part"
  mv "$3.part" "$3"
  "$3" --version
}

#!/usr/bin/env bash
# Stands in for the Git hooks of a test's Gitea 1.25, by its cmd/hook.go. Gitea's own start its
# program three times for each push, which is half of the push's work, only to tell the running
# server of it. This tells the server the same. A refused or unusual push goes to Gitea's own hook.

hook=${0##*/}
own=${GIT_DIR:-.}/hooks/$hook
[[ -x $own && $GITEA_INTERNAL_PUSH != true ]] || exit 0
case $hook in
  update) [[ $1 == refs/pull/* ]] && exec "$own" "$@" || exit 0 ;;
  proc-receive) exec "$own" ;;
esac
[[ $GITEA_REPO_IS_WIKI != true && $GITEA_REPO_USER_NAME ]] || exec "$own"
[[ ${GIT_PUSH_OPTION_COUNT:-0} == 0 ]] || exec "$own"

IFS= read -rd '' updates
updates=${updates%$'\n'}
# JSON would need these escaped, and a first push to master changes the default branch.
[[ $updates$PWD != *[\"\\]* && $updates != *refs/heads/master* ]] || exec "$own" <<<"$updates"
while read -r old new ref; do
  olds+=,\"$old\" news+=,\"$new\" refs+=,\"$ref\"
done <<<"$updates"

body=$(
  printf '{"OldCommitIDs":[%s],"NewCommitIDs":[%s],"RefFullNames":[%s],' "${olds:1}" "${news:1}" "${refs:1}"
  printf '"%s":"%s",' UserName "$GITEA_PUSHER_NAME" PushTrigger "$GITEA_PUSH_TRIGGER" \
    GitObjectDirectory "$GIT_OBJECT_DIRECTORY" GitQuarantinePath "$GIT_QUARANTINE_PATH" \
    GitAlternativeObjectDirectories "$GIT_ALTERNATE_OBJECT_DIRECTORIES"
  printf '"%s":%d,' UserID "$GITEA_PUSHER_ID" PullRequestID "${GITEA_PR_ID:-0}" \
    DeployKeyID "${GITEA_DEPLOY_KEY_ID:-0}" ActionPerm "${GITEA_ACTION_PERM:-0}"
  printf '"GitPushOptions":{}}'
)
# A length is then in bytes.
LC_ALL=C
exec 3<>"/dev/tcp/127.0.0.1/$HOOK_PORT"
printf '%s\r\n' "POST /api/internal/hook/$hook/$GITEA_REPO_USER_NAME/$GITEA_REPO_NAME HTTP/1.0" \
  "X-Gitea-Internal-Auth: Bearer $HOOK_TOKEN" "Content-Type: application/json" \
  "Content-Length: ${#body}" "" >&3
printf %s "$body" >&3
read -r _ status _ <&3
[[ $status == 200 ]] && exit 0
# This check changes nothing, so Gitea's own hook can repeat it and word the refusal.
[[ $hook != pre-receive ]] || exec "$own" <<<"$updates"
cat <&3 >&2
exit 1

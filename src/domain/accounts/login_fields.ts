import { field, type Fields, type Login, yesNo } from "../../core/mod.ts";

export const loginFields = {
  name: field((login) => login.name),
  url: field((login) => login.url),
  user: field((login) => login.user),
  default: yesNo((login) => login.isDefault),
  ssh_host: field((login) => login.sshHost),
} satisfies Fields<Login>;

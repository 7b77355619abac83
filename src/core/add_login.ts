import { fixWith, type Hint, slot } from "./hint.ts";

export function addLogin(url?: string): Hint {
  const address = url?.replace(/\/$/, "") ?? slot("url");
  return fixWith("tea", ["logins", "add", "--url", address, "--token", slot("token")]);
}

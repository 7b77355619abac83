import { Buffer } from "node:buffer";

/** A new Ed25519 public key, as a line of a `.pub` file. */
export function publicKey(comment = "deploy@example.com") {
  const part = (bytes) => [0, 0, 0, bytes.length, ...bytes];
  const blob = [
    ...part(Buffer.from("ssh-ed25519")),
    ...part(crypto.getRandomValues(new Uint8Array(32))),
  ];
  return `ssh-ed25519 ${Buffer.from(blob).toString("base64")} ${comment}\n`;
}

/** Every webhook of the tests is inactive, so nothing is ever sent here. */
export const HOOK_URL = "http://127.0.0.1/hook";

export function seedWebhook(project) {
  const config = { url: HOOK_URL, content_type: "json" };
  return project.rest("POST", "hooks", { type: "gitea", active: false, events: ["push"], config });
}

export function seedPage(project, title, text) {
  return project.rest("POST", "wiki/new", {
    title,
    content_base64: Buffer.from(text).toString("base64"),
  });
}

/** The wiki's texts, by title. */
export async function storedPages(project) {
  const pages = await Promise.all(
    (await project.get("wiki/pages")).map(({ sub_url }) => project.get(`wiki/page/${sub_url}`)),
  );
  return Object.fromEntries(
    pages.map((
      { title, content_base64 },
    ) => [title, Buffer.from(content_base64, "base64").toString()]),
  );
}

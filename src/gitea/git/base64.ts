/** The bytes of a `content`, which Gitea sends as Base64. */
export function fromBase64(content: string): Uint8Array {
  const binary = atob(content);
  return new Uint8Array(binary.length).map((_, at) => binary.charCodeAt(at));
}

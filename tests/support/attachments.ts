/** Attaches a file to `issues/1` or `issues/comments/7`, straight on the server. */
export async function attach(project, holder, name, content) {
  const body = new FormData();
  body.set("attachment", new Blob([content]), name);
  const { server, token } = project.owner;
  const reply = await fetch(`${server.url}/api/v1/repos/${project.fullName}/${holder}/assets`, {
    method: "POST",
    headers: { authorization: `token ${token}` },
    body,
  });
  if (!reply.ok) throw new Error(`${name}: ${reply.status} ${await reply.text()}`);
  return await reply.json();
}

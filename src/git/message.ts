/** A commit message's first paragraph, on one line, and the rest. */
export function splitMessage(message: string): { subject: string; body: string } {
  const [, subject, body] = /^(.*?)(?:\n\s*\n|$)(.*)$/s.exec(message.trim())!;
  return { subject: subject.trim().replace(/\s*\n\s*/g, " "), body };
}

export function subjectOf(message: string): string {
  return splitMessage(message).subject;
}

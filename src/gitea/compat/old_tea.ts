import type { TeaCommand } from "../../core/mod.ts";
import { isOrgLabel, type Label } from "../items/label.ts";

// What tea 0.12 cannot send. This ends with tea 0.15, which has `api -d`.

/** Whether a date can go in one write with these texts. Others may need a query, which loses a date. */
export function leavesRoomForDate(title = "", text = ""): boolean {
  return /^[ -+\--~]*$/.test(title) && /^[\t\n\r -~]*$/.test(text);
}

/** Flags for a command of tea. It trims `--name=value`, so each value is an argument of its own. */
export function commandFlags(values: Record<string, string | number | undefined>): string[] {
  return Object.entries(values).flatMap(([name, value]) => value ? [`--${name}`, `${value}`] : []);
}

/** Whether tea's commands would skip this label, and exit 0. */
export function isBeyondOldTea(label: Label): boolean {
  return isOrgLabel(label) || label.name.includes(",");
}

/** Whether tea would take long to print this body. A word of 100 KB, such as an image, takes over 30 s. */
function isSlowToPrint(body = ""): boolean {
  return body.split(/\s/).some(({ length }) => length > 5000);
}

/** The command that adds labels to an item. */
export function labelsOnOldTea(
  { number, html_url, body }: { number: number; html_url: string; body?: string },
  labels: readonly Label[],
): TeaCommand | string {
  if (labels.some(isBeyondOldTea)) {
    return "add an organisation's label, or one with a comma, to an existing issue";
  }
  // The link has the repository's current name, without which the command does nothing.
  const fullName = html_url.split("/").slice(-4, -2).join("/");
  // Given several numbers, it prints only links. Adding a label twice changes nothing.
  const numbers = isSlowToPrint(body) ? [`${number}`, `${number}`] : [`${number}`];
  const names = labels.map(({ name }) => name).join(",");
  return {
    command: ["issues", "edit"],
    args: [`--repo=${fullName}`, ...commandFlags({ "add-labels": names }), ...numbers],
  };
}

/** Why a secret may not fit the flat fields, which are the only way to keep it out of a URL. */
export function secretOnOldTea(description = ""): string {
  return /[,\p{Cc}]/u.test(description)
    ? "send a description with a comma or a line break beside a secret: give a --description without"
    : "send 2 KB or more of a secret that is not all ASCII: store it as base64";
}

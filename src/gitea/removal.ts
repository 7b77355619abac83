import {
  type Client,
  confirmedByStatus,
  type Endpoint,
  type Hint,
  type Write,
  type WriteOptions,
} from "../core/mod.ts";

/** A DELETE, whose status is all the proof that there is. */
export function removal(
  client: Client,
  endpoint: Endpoint,
  what: string,
  check: Hint,
  refusals?: Pick<WriteOptions<null>, "missing" | "help" | "lacking">,
): Write<null> {
  const options = { what, check, expects: confirmedByStatus, ...refusals };
  return client.write("DELETE", endpoint, undefined, options);
}

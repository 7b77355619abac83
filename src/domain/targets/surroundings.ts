import { AxiError, type Checkout, type Host, type Login } from "../../core/mod.ts";
import { findCheckout } from "../../git/checkout.ts";

/** What says which server and repository are meant, where the caller does not. */
export interface Surroundings {
  logins: readonly Login[];
  checkout: Checkout | undefined;
  /** Why Git would refuse to work here. It stops only a call that depends on the checkout. */
  checkoutError?: AxiError;
  /** The values of `GH_REPO` and `GH_HOST`. */
  ghRepo?: string;
  ghHost?: string;
}

export function surroundingsOf(host: Host, logins: readonly Login[]): Surroundings {
  const [ghRepo, ghHost] = ["GH_REPO", "GH_HOST"].map((name) => host.env(name)?.trim());
  try {
    return { logins, ghRepo, ghHost, checkout: findCheckout(host, logins) };
  } catch (thrown) {
    if (!(thrown instanceof AxiError)) throw thrown;
    return { logins, ghRepo, ghHost, checkout: undefined, checkoutError: thrown };
  }
}

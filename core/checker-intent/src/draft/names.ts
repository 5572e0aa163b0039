import type { Outcome } from "@suss/intent-ir";

const REASONS: Record<number, string> = {
  200: "ok",
  201: "created",
  202: "accepted",
  204: "no-content",
  301: "moved-permanently",
  302: "found",
  303: "see-other",
  304: "not-modified",
  307: "temporary-redirect",
  308: "permanent-redirect",
  400: "bad-request",
  401: "unauthorized",
  402: "payment-required",
  403: "forbidden",
  404: "not-found",
  405: "method-not-allowed",
  406: "not-acceptable",
  409: "conflict",
  410: "gone",
  412: "precondition-failed",
  413: "payload-too-large",
  415: "unsupported-media-type",
  422: "unprocessable-entity",
  429: "too-many-requests",
  500: "internal-server-error",
  501: "not-implemented",
  502: "bad-gateway",
  503: "service-unavailable",
  504: "gateway-timeout",
};
const MAX_NAME = 100;

/** An id for an outcome until a person gives it a better one, such as `404-not-found`. */
export function outcomeId({ response, throws, exits }: Partial<Outcome>): string {
  if (response) return [response.status, REASONS[response.status]].filter(Boolean).join("-");
  if (throws) return slug(`throws ${throws.errorType ?? ""}`);
  return exits === undefined ? "returns" : `exits-${exits}`;
}

/** Lower-case words joined by hyphens: safe in a file name, and with no dot to confuse a link. */
export function slug(text: string): string {
  const words = text
    .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu);
  return words?.join("-").slice(0, MAX_NAME) ?? "";
}

/** The name, or the first of `name-2`, `name-3` and so on that is free. It is then marked as taken. */
export function claim(name: string, taken: Set<string>): string {
  let free = name;
  for (let use = 2; taken.has(free); use += 1) free = `${name}-${use}`;
  taken.add(free);
  return free;
}

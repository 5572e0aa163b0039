// Many wrappers take a response's text, and parse it themselves.
import { ValueMap } from "@suss/syntax";
import type { Unknown, Val } from "../values/types.js";

const parsers = new ValueMap<() => Val>();

export function offerBody(response: Unknown, parse: () => Val): void {
  parsers.set(response, parse);
}

/** The body of the response that a text was taken from. */
export function bodyIn(text: Val | undefined): Val | undefined {
  if (text?.kind !== "unknown") return undefined;
  const { name, receiver } = text.madeBy ?? {};
  if (name === "trim") return bodyIn(receiver);
  return name === "text" && receiver ? parsers.get(receiver)?.() : undefined;
}

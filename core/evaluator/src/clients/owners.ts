// Which of the functions on the stack a request belongs to.
import type { Frame } from "../frame.js";
import { HOLE, spellingsOf } from "../routes/paths.js";
import { alternatives } from "../values/choice.js";
import { stringOf } from "../values/make.js";
import type { Args, Text, Val } from "../values/types.js";
import type { Addressed } from "./requests.js";

/** The frame that wrote the URL, the method or one of `choosers`, such as a document, then the frames that were handed a piece. */
export function ownersOf(sender: Frame, url: Val, choosers: readonly Val[], targets: readonly Addressed[]): Frame[] {
  const whole = spellingsOf(url);
  const isInUrl = (text: string): boolean => {
    const fixed = text.replace(/(?:[{?]|:(?!\/\/|\d)).*/, "").replace(/^\/+/, "");
    const endsPath = (each: string): boolean => `/${each.replace(/\?.*/, "")}`.endsWith(`/${fixed}`);
    // Any URL may have one letter somewhere.
    if (fixed.length <= 1) return fixed !== "" && text.startsWith("/") && whole.some(endsPath);
    return whole.some((each) => (text.includes("/") ? each.includes(fixed) : endsPath(each)));
  };
  const isSegment = (value: Val): boolean => whole.some((each) => each.includes(`/${stringOf(value)}/`));
  const isPiece = (value: Val, countsMethod = true): boolean => {
    if (choosers.length > 0 && alternatives(value).some((each) => choosers.includes(each))) return true;
    if (countsMethod && targets.some(({ method }) => method === stringOf(value)?.toUpperCase())) return true;
    if (value.kind === "unknown" && value.initial) return isPiece(value.initial, countsMethod);
    if (value.kind === "list") {
      const first = value.items[0]?.value;
      return first !== undefined && first.kind !== "list" && (isPiece(first, countsMethod) || isSegment(first));
    }
    if (value.kind === "object") {
      const mayHoldIt = (held: Val): boolean => held.kind !== "object" || held.fields.get("url")?.value === url;
      // An interceptor is given another request, whose method may be the same as that of the one it sends.
      const own = value.fields.get("url")?.value;
      const isOther = own !== undefined && own.kind !== "unknown" && own.kind !== "object" && !isPiece(own, false);
      return [...value.fields.values()].some(
        (field) => mayHoldIt(field.value) && isPiece(field.value, countsMethod && !isOther),
      );
    }
    if (value.kind === "text" && isSegmentsOf(value, url)) return true;
    const isText = value.kind === "literal" || value.kind === "text" || value.kind === "choice";
    return isText && spellingsOf(value).some((piece) => piece.split(HOLE).some(isInUrl));
  };
  const stack = stackOf(sender);
  const wasGiven = ({ call }: Frame, countsMethod = true): boolean =>
    [...(call?.args ?? []), ...(call?.keywords?.values() ?? [])].some((arg) => isPiece(arg, countsMethod));
  // A hook may take the URL, and give back a function that sends to it.
  const holdsPiece = ({ fn }: Frame): boolean =>
    fn?.origin.isUnit === true && !stack.includes(fn.frame) && wasGiven(fn.frame);
  // So may an object that is built for one request.
  const holdsUrl = (value: Val, depth = 2): boolean =>
    value.kind === "object"
      ? depth > 0 && value.origin.isUnit && [...value.fields.values()].some((field) => holdsUrl(field.value, depth - 1))
      : value === url && targets.some(({ path }) => path !== null);
  // No piece gets past a function that is handed nothing, as when a wrapper reloads a list after its own request.
  const closesOverPiece = ({ fn }: Frame): boolean =>
    fn?.frame.fn !== undefined && (wasGiven(fn.frame, false) || closesOverPiece(fn.frame));
  const isHandedNothing = ({ call }: Frame): boolean =>
    call !== undefined && takesNothing(call) && !(call.receiver && (isPiece(call.receiver) || holdsUrl(call.receiver)));
  const last = stack.find((frame) => closesOverPiece(frame) || isHandedNothing(frame));
  const reached = last && !closesOverPiece(last) ? stack.slice(0, stack.indexOf(last) + 1) : stack;
  // Above a function that knows the whole request, the same method is that of another, as when an interceptor renews a token.
  const knower = reached.findIndex((frame) => !frame.fn?.frame.fn && !wasGiven(frame) && !isOwnedByUnit(frame.self));
  const given = reached.findLastIndex(
    (frame, at) =>
      frame.caller?.fn &&
      (wasGiven(frame, knower < 0 || at < knower) ||
        holdsPiece(frame) ||
        (frame.call?.receiver && holdsUrl(frame.call.receiver))),
  );
  return stack.slice(0, given + 2).reverse();
}

/** A piece such as `/${resource}`, which has no word to be known by. */
function isSegmentsOf({ parts }: Text, url: Val): boolean {
  const isInUrl = (part: string | Val): boolean =>
    typeof part === "string" ? /^\/*$/.test(part) : url.kind === "text" && url.parts.includes(part);
  return parts[0] === "/" && parts.every(isInUrl);
}

/** An object that was built for this request may hold its method. */
function isOwnedByUnit(self: Val): boolean {
  return self.kind === "object" && self.origin.isUnit;
}

export function stackOf(top: Frame): Frame[] {
  const stack: Frame[] = [];
  for (let frame: Frame | undefined = top; frame?.fn; frame = frame.caller) stack.push(frame);
  return stack;
}

export function takesNothing({ args, keywords, block }: Args): boolean {
  return args.length === 0 && !keywords && !block;
}

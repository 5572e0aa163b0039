// A table or a form is often given its URL as a prop, and sends the request itself. A row or a card is given a part of a
// response, and reads it.
import type { Call, PackContext, Value } from "@suss/extractor";

const URL_PROP = /(url|uri|endpoint|api(path)?|route)$/i;
/** These lead to a page or a picture. */
const LINK_PROP = /^(back|redirect|return|callback|cancel|next|image|img|icon|avatar|logo|link|docs?)/i;

/** Runs the component of such an element, which is otherwise not loaded. */
export function renderChild({ args: [tag, props] }: Call, context: PackContext): undefined {
  const name = context.string(tag) ?? "";
  if (!props || !/^[A-Z]\w*$/.test(name) || !context.inUnit || context.current || context.evaluating) return;
  const isUrl = ([prop, value]: readonly [string, Value]): boolean =>
    URL_PROP.test(prop) &&
    !LINK_PROP.test(prop) &&
    context.parts(value).some((part) => typeof part === "string" && /(^|\w)\/\w/.test(part));
  const matters = context.tracesBodies ? context.holdsBody(props) : context.entries(props)?.some(isUrl);
  const component = matters && context.variable(context.module(context.file), name);
  if (component)
    context.branch(context.undecided(`${name} renders`), () => void context.call(component, { args: [props] }));
}

// https://htmx.org/reference/
import { type Call, definePack, type PackContext, type Value } from "@suss/extractor";

/** With a colon, Alpine or Vue fills it from an expression. */
const ATTRIBUTE = /^((?:[xv]-bind)?:)?(?:data-)?hx-(get|post|put|patch|delete)$/;
/** A listener for `htmx:configRequest` does so. */
const CHANGES_PATH = /\bdetail\.path\s*\+?=(?!=)/;

export default definePack({
  name: "htmx",
  language: "typescript",
  client: true,
  mentions: /\bhx-(get|post|put|patch|delete)\b|\bhtmx\.ajax\(/,
  rows: [
    { type: "call", on: "global.jsx", run: sendAttributes },
    {
      type: "call",
      on: "{htmx.org,global.htmx}.ajax",
      run: ({ args: [method, url] }, context) => send(method, url, context),
    },
  ],
});

/** The browser sends these later, so they are no part of a route or a component that renders the element. */
function sendAttributes({ args: [, attributes] }: Call, context: PackContext): undefined {
  if (!attributes || context.current || context.evaluating) return;
  for (const [name, url] of context.entries(attributes) ?? []) {
    const [, isBound, method] = ATTRIBUTE.exec(name) ?? [];
    if (method) send(context.literal(method), isBound ? context.unknown() : url, context);
  }
}

/** htmx adds the values of the page's inputs, and itself decides what to do with each status. */
function send(method: Value | undefined, url: Value | undefined, context: PackContext): undefined {
  if (!url) return;
  const [body, query] = [context.unknown(), context.unknown()];
  const urlUnread = CHANGES_PATH.test(context.readText(context.file) ?? "");
  const response = context.request({ method, url, urlUnread, body, query, response: { body: [] } });
  context.call(context.unknown(), { args: [response] });
}

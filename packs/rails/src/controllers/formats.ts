// `respond_to`. The 406 for a format that it does not offer is left out, since nearly every route can give one.

import type { Call, PackContext, Row, Value } from "@suss/extractor";
import { ValueMap } from "@suss/extractor";
import { blockOf, hook, names } from "../calls.js";
import { templateBody } from "../views/templates.js";
import { CONTROLLER } from "./declarations.js";
import { endpointOf } from "./dispatch.js";

interface Offer {
  /** None means any format. */
  readonly formats: readonly string[];
  readonly block: Value | undefined;
}

const offers = new ValueMap<Offer[]>();

export const formatRows: Row[] = [
  hook(`${CONTROLLER}().respond_to`, respondTo),
  hook("<formats>.*", (call, context) => {
    const formats = call.name === "any" || call.name === "all" ? names(context, ...call.args) : [call.name];
    if (call.receiver) offers.get(call.receiver)?.push({ formats, block: blockOf(call, context) });
    return context.unknown();
  }),
  hook("<request>.format.{html?,json?,xml?,js?,csv?,rss?,atom?,turbo_stream?}", ({ name }, context) =>
    isFormat(name.slice(0, -1), context),
  ),
];

function respondTo(call: Call, context: PackContext): Value {
  const collector = context.kind("formats");
  const offered: Offer[] = names(context, ...call.args).map((format) => ({ formats: [format], block: undefined }));
  offers.set(collector, offered);
  if (call.block) context.call(call.block, { args: [collector] });

  const ordered = offered.toSorted((a, b) => Number(a.formats.length === 0) - Number(b.formats.length === 0));
  const from = (position: number): Value | undefined => {
    const offer = ordered[position];
    if (!offer) return undefined;
    const take = (): Value | undefined => serve(offer, call.receiver, context);
    if (position === ordered.length - 1) return take();
    return context.branch(isAnyOf(offer.formats, context), take, () => from(position + 1));
  };
  return from(0) ?? context.literal(null);
}

function serve({ formats, block }: Offer, controller: Value | undefined, context: PackContext): Value | undefined {
  if (block) return context.call(block, { args: [] });
  const body = controller && formats.includes("json") ? templateBody(controller, undefined, context) : {};
  context.respond(body);
  return undefined;
}

function isAnyOf(formats: readonly string[], context: PackContext): Value {
  return formats.reduce(
    (soFar, format) =>
      context.branch(
        soFar,
        () => context.literal(true),
        () => isFormat(format, context),
      ),
    context.literal(false),
  );
}

function isFormat(format: string, context: PackContext): Value {
  const fixed = endpointOf(context)?.format;
  if (fixed) return context.literal(fixed === format);
  return context.compare("eq", context.get(context.role("request"), "format"), context.literal(format));
}

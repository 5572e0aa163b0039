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
  /** The position of the offer before it, which may differ by path. */
  readonly previous: Value | undefined;
}

interface Collector {
  readonly offers: Offer[];
  /** Its `latest` is the position of the last offer on each path, since each branch of an `if` makes its own. */
  readonly state: Value;
}

const collectors = new ValueMap<Collector>();

export const formatRows: Row[] = [
  hook(`${CONTROLLER}().respond_to`, respondTo),
  hook("<formats>.*", (call, context) => {
    const formats = call.name === "any" || call.name === "all" ? names(context, ...call.args) : [call.name];
    const collector = call.receiver && collectors.get(call.receiver);
    if (collector) addOffer(collector, formats, blockOf(call, context), context);
    context.noEffect();
    return context.unknown();
  }),
  hook("<request>.format.{html?,json?,xml?,js?,csv?,rss?,atom?,turbo_stream?}", ({ name }, context) =>
    isFormat(name.slice(0, -1), context),
  ),
];

function respondTo(call: Call, context: PackContext): Value {
  const collector = context.kind("formats");
  const own: Collector = { offers: [], state: context.record([["latest", context.literal(null)]]) };
  collectors.set(collector, own);
  for (const format of names(context, ...call.args)) addOffer(own, [format], undefined, context);
  if (call.block) context.call(call.block, { args: [collector] });
  // Nothing says which of two kinds of JSON a client or a document means.
  const kindsOfJson = new Set(own.offers.flatMap(({ formats }) => formats.filter((format) => format.includes("json"))));
  if (kindsOfJson.size > 1) context.annotate("http", { fieldsRewritten: true });

  const gather = (latest: Value | undefined, later: readonly Offer[]): Value | undefined =>
    latest &&
    context.split(latest, (position) => {
      // A path with no offer at all is nearly always one that could not be ruled out.
      const offer = own.offers[context.number(position) ?? (later.length === 0 ? own.offers.length - 1 : -1)];
      return offer ? gather(offer.previous, [offer, ...later]) : choose(later, call.receiver, context);
    });
  return gather(context.field(own.state, "latest"), []) ?? context.literal(null);
}

function addOffer(
  { offers, state }: Collector,
  formats: string[],
  block: Value | undefined,
  context: PackContext,
): void {
  offers.push({ formats, block, previous: context.field(state, "latest") });
  context.set(state, "latest", context.literal(offers.length - 1));
}

/** A request for a format that is not offered gets a 406, as on any route. So the last offer stands for the rest. */
function choose(offers: readonly Offer[], controller: Value | undefined, context: PackContext): Value | undefined {
  const ordered = offers.toSorted((a, b) => Number(a.formats.length === 0) - Number(b.formats.length === 0));
  const from = (position: number): Value | undefined => {
    const offer = ordered[position];
    if (!offer) return undefined;
    const take = (): Value | undefined => serve(offer, controller, context);
    if (position === ordered.length - 1) return take();
    return context.branch(isAnyOf(offer.formats, context), take, () => from(position + 1));
  };
  return from(0);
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

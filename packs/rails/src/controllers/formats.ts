// `respond_to`. The 406 for a format that it does not offer is left out, since nearly every route can give one.

import type { Call, PackContext, Row, Value } from "@suss/extractor";
import { ValueMap } from "@suss/extractor";
import { blockOf, hook, names } from "../calls.js";
import { templateBody } from "../views/templates.js";
import { CONTROLLER } from "./declarations.js";
import { endpointOf } from "./dispatch.js";

interface Offer {
  readonly key: string;
  /** None means any format. */
  readonly formats: readonly string[];
  readonly block: Value | undefined;
}

interface Collector {
  readonly offers: Offer[];
  /** Has each offer's key on the paths that made it, since each branch of an `if` makes its own. */
  readonly made: Value;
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
  const own: Collector = { offers: [], made: context.record([]) };
  collectors.set(collector, own);
  for (const format of names(context, ...call.args)) addOffer(own, [format], undefined, context);
  if (call.block) context.call(call.block, { args: [collector] });

  const ordered = own.offers.toSorted((a, b) => Number(a.formats.length === 0) - Number(b.formats.length === 0));
  const isMade = ({ key }: Offer): Value => context.field(own.made, key) ?? context.literal(false);
  // A request for a format that is not offered gets a 406, as on any route. So the last offer stands for the rest.
  const isServed = (offer: Offer, later: readonly Offer[]): Value =>
    context.branch(
      isMade(offer),
      () =>
        context.branch(
          anyOf(later, isMade, context),
          () => anyOf(offer.formats, (format) => isFormat(format, context), context),
          () => context.literal(true),
        ),
      () => context.literal(false),
    );
  const from = ([offer, ...later]: readonly Offer[]): Value | undefined =>
    offer &&
    context.branch(
      isServed(offer, later),
      () => serve(offer, call.receiver, context),
      () => from(later),
    );
  return from(ordered) ?? context.literal(null);
}

function addOffer(
  { offers, made }: Collector,
  formats: string[],
  block: Value | undefined,
  context: PackContext,
): void {
  const key = `offer${offers.length}`;
  offers.push({ key, formats, block });
  context.set(made, key, context.literal(true));
}

function serve({ formats, block }: Offer, controller: Value | undefined, context: PackContext): Value | undefined {
  if (block) return context.call(block, { args: [] });
  const body = controller && formats.includes("json") ? templateBody(controller, undefined, context) : {};
  context.respond(body);
  return undefined;
}

function anyOf<Item>(items: readonly Item[], test: (item: Item) => Value, context: PackContext): Value {
  return items.reduce(
    (soFar, item) =>
      context.branch(
        soFar,
        () => context.literal(true),
        () => test(item),
      ),
    context.literal(false),
  );
}

function isFormat(format: string, context: PackContext): Value {
  const fixed = endpointOf(context)?.format;
  if (fixed) return context.literal(fixed === format);
  return context.compare("eq", context.get(context.role("request"), "format"), context.literal(format));
}

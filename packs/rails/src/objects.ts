// Forms, services and jobs, whose own methods Rails calls.
import type { Call, PackContext, Row } from "@suss/extractor";
import { hook, withOptions } from "./calls.js";

export const objectRows: Row[] = [
  hook("ActiveModel.{Model,API}{,().assign_attributes}", assignAttributes),
  hook("ActiveJob.Base.perform_now", ({ receiver, args, keywords }, context) =>
    receiver?.kind === "class"
      ? context.callMethod(context.allocate(receiver), "perform", { args, keywords })
      : undefined,
  ),
];

function assignAttributes(call: Call, context: PackContext): undefined {
  const { receiver } = call;
  if (receiver?.kind !== "object") return;
  const { options } = withOptions(call, context);
  const isPartlyKnown = call.open || call.args.some((given) => !context.isNothing(given) && context.isOpen(given));
  if (isPartlyKnown)
    context.callMethod(receiver, "instance_variable_set", { args: [context.unknown(), context.unknown()] });
  for (const [name, value] of options) context.set(receiver, `@${name}`, value);
}

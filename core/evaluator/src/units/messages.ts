import type { BoundaryBinding, TypeShape } from "@suss/behavioral-ir";
import type { Context } from "../library/context.js";
import type { Run } from "../run.js";
import type { Unknown, Val } from "../values/types.js";
import { noteInteraction } from "./effects.js";
import { isOptional } from "./environment.js";
import { input } from "./inputs.js";

/** The body of a message that the unit takes. The effect lists the fields that the code goes on to read. */
export function receiveMessage(run: Run, context: Context, binding: Omit<BoundaryBinding, "recognition">): Val {
  const body = input(run, "message");
  const reads = run.unit?.reads ?? new Set<Unknown>();
  const shapeBelow = (holder: Unknown): TypeShape => {
    const fields = [...reads].filter(({ parent, called }) => parent === holder && !called);
    const properties = Object.fromEntries(fields.map((field) => [field.key, shapeBelow(field)]));
    const own: TypeShape = fields.length > 0 ? { type: "record", properties } : { type: "unknown" };
    return holder !== body && isOptional(holder) ? { type: "union", variants: [own, { type: "undefined" }] } : own;
  };
  noteInteraction(run, context, binding, () => ({ class: "message-receive", body: shapeBelow(body) }));
  return Object.assign(body, { central: true, present: true });
}

// The services that start-up code leaves in `app.state`. That code is not run, so only their classes are known.
import type { PackContext, Row, Value } from "@suss/extractor";

const startUpFiles = new WeakMap<PackContext, Set<string>>();

export const serviceRows: Row[] = [{ type: "read", on: "<router>.state.*", run: serviceNamed }];

/** Start-up code is in the file that makes the application, or in that of its lifespan. */
export function noteStartUp(lifespan: Value | undefined, context: PackContext): void {
  const files = startUpFiles.get(context) ?? new Set();
  startUpFiles.set(context, files.add(context.file).add(context.signature(lifespan)?.file ?? context.file));
}

function serviceNamed(_state: Value | undefined, name: string, context: PackContext): Value | undefined {
  if (!context.inUnit || !/^\w+$/.test(name)) return undefined;
  for (const file of startUpFiles.get(context) ?? []) {
    const text = context.readText(file) ?? "";
    const assigned = (place: string): string | undefined =>
      new RegExp(`${place}(?::[^=\\n]+)? = (?:await )?(\\w+)`).exec(text)?.[1];
    const written = assigned(`\\.state\\.${name}`);
    // It may have been put in a variable first.
    for (const each of written ? [written, assigned(`[ \\t]${written}`)] : []) {
      const cls = each && context.variable(context.module(file), each);
      if (cls && cls.kind === "class") return context.unknown(cls);
    }
  }
  return undefined;
}

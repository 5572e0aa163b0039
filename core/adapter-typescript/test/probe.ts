import { definePack, type PackContext, type Value } from "@suss/extractor";
import { readFixture } from "@suss/testing";

/** What a project passes to `probe` at set-up, as plain data, and the shapes of what it passes to `probe.shape`. */
export async function probed(files: Record<string, string>): Promise<unknown[]> {
  const seen: unknown[] = [];
  const pack = definePack({
    name: "probe",
    language: "typescript",
    modules: ["probe"],
    entries: [{ files: /(^|\/)main\.\w+$/, run: (file, context) => void context.entries(context.module(file)) }],
    rows: [
      {
        type: "call",
        on: "probe",
        run: ({ args }, context) => void seen.push(...args.map((arg) => dataOf(arg, context))),
      },
      {
        type: "call",
        on: "probe.shape",
        run: ({ args }, context) => void seen.push(context.shapeOfType(context.signature(args[0])?.returns as Value)),
      },
    ],
  });
  await readFixture({ packs: [pack], files });
  return seen;
}

function dataOf(value: Value, context: PackContext): unknown {
  if (value.kind === "literal") return context.primitive(value);
  if (value.kind === "text")
    return context.parts(value).reduce((text, part) => text + (typeof part === "string" ? part : "{}"), "");
  if (value.kind === "list") return context.items(value)?.map((item) => dataOf(item, context)) ?? "open list";
  if (value.kind !== "object") return context.libraryPath(value) ?? value.kind;
  return Object.fromEntries((context.entries(value) ?? []).map(([key, field]) => [key, dataOf(field, context)]));
}

// https://storybook.js.org/docs/api/csf
import { definePack, type PackContext, type Value } from "@suss/extractor";
import react, { registerComponent } from "@suss/pack-react";

const BINDING = { transport: "in-process", semantics: { name: "function-call" } } as const;

export default definePack({
  name: "storybook",
  language: "typescript",
  entries: [{ files: /\.stories\.[cm]?[jt]sx?$/, tests: true, run: readStories }],
  rows: react.rows,
});

function readStories(file: string, context: PackContext): void {
  const exports = new Map(context.entries(context.module(file)));
  const meta = exports.get("default");
  const component = registerComponent(context.field(meta, "component"), context);
  if (!component) return;

  const lines = (context.readText(file) ?? "").split("\n");
  for (const [name, story] of exports) {
    if (!isStory(name, meta, context)) continue;
    const given = [meta, story].flatMap((each) => context.field(each, "args") ?? []);
    const args = [...new Set(given.flatMap((each) => (context.entries(each) ?? []).map(([arg]) => arg)))];
    const isWrapped = [meta, story].some((each) => context.field(each, "render") ?? context.field(each, "decorators"));
    const isRead = [story, ...given].every((each) => each.kind === "object" && !context.isOpen(each));
    const line = lines.findIndex((text) => text.startsWith("export") && text.split(/[^\w$]+/).includes(name)) + 1 || 1;
    context.declare({
      kind: "component",
      name: `${component.name}.${name}`,
      binding: BINDING,
      metadata: {
        story: { component, args, isDirect: isRead && !isWrapped },
      },
      place: { file, range: { start: line, end: line } },
    });
  }
}

function isStory(name: string, meta: Value | undefined, context: PackContext): boolean {
  const listedIn = (option: string): boolean | undefined => {
    const given = context.field(meta, option);
    const fits = (each: Value): boolean =>
      context.string(each) === name || name.search(context.regex(each) ?? /$^/) >= 0;
    return given && context.possibleItems(given).some(fits);
  };
  return (
    !/^(default|__namedExportsOrder)$/.test(name) && listedIn("includeStories") !== false && !listedIn("excludeStories")
  );
}

// Middleware picks the routes that it guards by a pattern. Any other match stays unknown.
import type { Call, PackContext, Row, Value } from "@suss/extractor";

const ANCHORED: Record<string, (source: string) => string> = {
  match: (source) => `^(?:${source})`,
  fullmatch: (source) => `^(?:${source})$`,
  search: (source) => source,
};

export const patternRows: Row[] = [
  {
    type: "call",
    on: "re.{match,fullmatch,search}",
    run: ({ name, args: [pattern, subject, flags], keywords }, context) =>
      flags || keywords?.size ? undefined : match(ANCHORED[name], pattern, subject, context),
  },
  { type: "call", on: "re.compile().{match,fullmatch,search}", run: matchCompiled },
  {
    type: "call",
    on: "fnmatch.{fnmatch,fnmatchcase}",
    run: ({ args: [subject, pattern] }, context) => fits(fromGlob, pattern, subject, context),
  },
];

type Translate = ((source: string) => string) | undefined;

function matchCompiled({ name, receiver, args: [subject, start] }: Call, context: PackContext): Value | undefined {
  const { args: [pattern, flags] = [], keywords } = context.madeBy(receiver) ?? {};
  return start || flags || keywords?.size ? undefined : match(ANCHORED[name], pattern, subject, context);
}

function match(
  translate: Translate,
  pattern: Value | undefined,
  subject: Value | undefined,
  context: PackContext,
): Value | undefined {
  const isFound = fits(translate, pattern, subject, context);
  const found = (): Value => context.kind("match");
  return isFound && context.branch(isFound, found, () => context.literal(null));
}

function fits(
  translate: Translate,
  pattern: Value | undefined,
  subject: Value | undefined,
  context: PackContext,
): Value | undefined {
  const source = context.string(pattern);
  if (!translate || !subject || source === undefined || /\\[AZ]|\(\?[a-zA-Z#]\w*[):=]/.test(source)) return undefined;
  const regex = compiled(translate(source.replaceAll("(?P<", "(?<")));
  return regex && context.askRoute(subject, `fits ${regex}`, (path) => regex.test(path));
}

function compiled(source: string): RegExp | undefined {
  try {
    return new RegExp(source);
  } catch {
    return undefined;
  }
}

function fromGlob(glob: string): string {
  const source = glob.replace(/[^\w/[\]-]/g, (mark) => ({ "*": ".*", "?": "." })[mark] ?? `\\${mark}`);
  return `^${source.replaceAll("[\\!", "[^")}$`;
}

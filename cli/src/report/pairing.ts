import { type CheckResult, countBoundaries, type Pair, type UnmatchedUnit } from "@suss/checker";
import { counted, indent, paragraphs, printable } from "../output/text.js";

const UNCHECKED_REASONS = {
  serviceUnknown: "it is not known which service it goes to",
  urlUnread: "part of its URL was not read",
  routesUnread: "some of the service's routes were not read",
};

/** How many boundaries were compared, and what was not. With `listsAll`, each one by name. */
export function pairingLines(result: CheckResult, listsAll: boolean): string[] {
  const { total, compared, providerOnly, consumerOnly } = countBoundaries(result);
  const headline = `Compared ${compared === total ? "" : `${compared} of `}${counted(total, "boundary")}.`;
  const has = (count: number): string => (count === 1 ? "has" : "have");
  const reasons = new Map(result.unchecked.routes.map((call) => [placeOf(call), UNCHECKED_REASONS[call.reason]]));
  const side = (count: number, text: string, units: readonly UnmatchedUnit[]): string[] => {
    if (count === 0) return [];
    const listed = units.map((unit) => [placeOf(unit), reasons.get(placeOf(unit))].filter(Boolean).join(": "));
    return [text, ...(listsAll ? indent(listed) : [])];
  };
  const unpaired = [
    ...side(
      providerOnly,
      `${counted(providerOnly, "provider-side boundary")} ${has(providerOnly)} no client to compare against.`,
      result.unmatched.providers,
    ),
    ...side(
      consumerOnly,
      `${counted(consumerOnly, "client-side boundary")} ${has(consumerOnly)} no provider to compare against.`,
      result.unmatched.consumers,
    ),
    ...caveatLines(result, listsAll),
    ...noCallLines(result),
  ];
  const hint = !listsAll && compared < total ? ["Run the same command with --all to list them."] : [];
  return paragraphs([headline], listsAll ? indent(pairLines(result.pairs)) : [], indent([...unpaired, ...hint])).map(
    printable,
  );
}

export function pairLines(pairs: readonly Pair[]): string[] {
  return pairs.flatMap(({ key, provider, consumer }, index) => [
    ...(pairs[index - 1]?.key === key ? [] : [key]),
    `  ${provider.summary} <-> ${consumer.summary}`,
  ]);
}

function placeOf({ key, summary, location }: UnmatchedUnit): string {
  return `${key}  ${summary} (line ${location.range.start})`;
}

/** Pairs of other kinds, such as a query and its table, must not hide that no route was compared with a call. */
function noCallLines({ pairs, unmatched }: CheckResult): string[] {
  const isRoute = ({ kind, key }: UnmatchedUnit): boolean => kind === "handler" && /^[A-Z*]+ \//.test(key);
  const isCall = ({ kind }: Pair["consumer"]): boolean => kind === "client";
  if (pairs.length === 0 || pairs.some(({ consumer }) => isCall(consumer)) || !unmatched.providers.some(isRoute))
    return [];
  const remedy = unmatched.consumers.some(isCall)
    ? "If the calls use a public host or a prefix, name it under hosts or services in suss.json."
    : "If the project has a front end, suss extract --explain shows whether a pack matched its requests.";
  return [`No call was paired with a route. ${remedy}`];
}

function caveatLines(result: CheckResult, listsAll: boolean): string[] {
  const { runtimeNamedCrossings: unnamed, summariesWithGaps: partial, collisions, unchecked } = result;
  const section = (items: readonly string[], text: string): string[] =>
    items.length === 0 ? [] : [text, ...(listsAll ? indent(items) : [])];
  const runtimes = [...new Set(unchecked.runtimeConfig.map(({ runtime }) => runtime))];
  return [
    ...section(
      unnamed.map(({ summary, callee }) => `${summary} via ${callee}`),
      `${counted(unnamed.length, "call")} cannot be paired, since the target is named only at run time.`,
    ),
    ...section(
      collisions.map(({ key, files }) => `${key}  ${files.join(", ")}`),
      `${counted(collisions.length, "boundary")} ${collisions.length === 1 ? "is" : "are"} provided in more than one file.`,
    ),
    ...runtimes.flatMap((runtime) => {
      const reads = unchecked.runtimeConfig.filter((read) => read.runtime === runtime);
      return section(
        reads.map(({ variable, reader }) => `${variable} in ${reader}`),
        `${runtime}: ${counted(reads.length, "environment read")} not judged, since no call from its handler is known to reach the code.`,
      );
    }),
    ...section(partial, `${counted(partial.length, "unit")} could be read only in part. suss inspect shows the gaps.`),
  ];
}

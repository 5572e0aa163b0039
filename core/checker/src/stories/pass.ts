import { type BehavioralSummary, type Predicate, readMetadata, summaryRef, type ValueRef } from "@suss/behavioral-ir";
import { groupBy } from "../collections.js";
import { type Finding, finding, sideOf } from "../finding.js";
import { type Pass, unitOf } from "../pass.js";

interface Story {
  summary: BehavioralSummary;
  args: string[];
  /** The component gets exactly these args. */
  isDirect: boolean;
}

export const storyPass: Pass = {
  checkAll(summaries) {
    const components = summaries.filter(({ kind }) => kind === "component");
    const stories = components.flatMap((summary) => {
      const { component, args = [], isDirect = false } = readMetadata(summary, "story");
      return component ? [{ summary, of: `${component.file}::${component.name}`, args, isDirect }] : [];
    });
    const byComponent = groupBy(stories, ({ of }) => of);
    const shown = components.map((component) => ({ component, stories: byComponent.get(summaryRef(component)) ?? [] }));
    return {
      findings: shown.flatMap(({ component, stories }) => compare(component, stories)),
      pairs: shown.flatMap(({ component, stories }) =>
        stories.map(({ summary }) => ({
          key: summaryRef(component),
          semantics: "function-call",
          provider: unitOf(component),
          consumer: unitOf(summary),
        })),
      ),
    };
  },
};

function compare(component: BehavioralSummary, stories: readonly Story[]): Finding[] {
  const { name, boundaryBinding: boundary } = component.identity;
  const [first] = stories;
  if (!first || !boundary) return [];
  const { props } = readMetadata(component, "component");
  const unknown = stories.flatMap(({ summary, args, isDirect }) =>
    args
      .filter((arg) => isDirect && props && !props.includes(arg))
      .map((arg) =>
        finding("boundaryFieldUnknown", {
          boundary,
          provider: sideOf(component),
          consumer: sideOf(summary, [], arg),
          severity: "warning",
          aspect: "construct",
          description: `The story ${summary.identity.name} passes "${arg}", which ${name} does not take`,
        }),
      ),
  );
  const tested = new Set(component.transitions.flatMap(({ conditions }) => conditions.flatMap(propsIn)));
  const unsupplied = [...tested]
    .filter((prop) => stories.every(({ args, isDirect }) => isDirect && !args.includes(prop)))
    .map((prop) =>
      finding("scenarioCoverageGap", {
        boundary,
        provider: sideOf(component, [], prop),
        consumer: sideOf(first.summary),
        description: `${name} branches on "${prop}", which no story supplies`,
      }),
    );
  return [...unknown, ...unsupplied];
}

function propsIn(predicate: Predicate): string[] {
  if (predicate.type === "negation") return propsIn(predicate.operand);
  if (predicate.type === "compound") return predicate.operands.flatMap(propsIn);
  if (predicate.type === "comparison") return [predicate.left, predicate.right].flatMap(propOf);
  return "subject" in predicate ? propOf(predicate.subject) : [];
}

function propOf(value: ValueRef): string[] {
  if (value.type === "derived") return propOf(value.from);
  return value.type === "input" ? value.path.slice(0, 1) : [];
}

import {
  type BehavioralSummary,
  type Predicate,
  type RenderNode,
  readMetadata,
  summaryRef,
  type ValueRef,
} from "@suss/behavioral-ir";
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
  const tested = new Set([
    ...component.transitions.flatMap(({ conditions }) => conditions.flatMap(propsIn)),
    ...testedInTrees(component),
  ]);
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

/** A tree holds its conditions as text, so only one that starts with the name of a prop is counted. */
function testedInTrees({ transitions, inputReads = [] }: BehavioralSummary): string[] {
  const subjects = transitions
    .flatMap(({ output }) => (output.type === "render" ? conditionsIn(output.root) : []))
    .map((condition) => /^[!(]*([\w$]+)(?:\.([\w$]+))?/.exec(condition) ?? []);
  return inputReads.flatMap(({ input, path: [prop] }) =>
    prop && subjects.some(([, name, member]) => (name === input ? member : name) === prop) ? [prop] : [],
  );
}

function conditionsIn(node: RenderNode | null | undefined): string[] {
  if (node?.type === "element") return node.children.flatMap(conditionsIn);
  if (node?.type !== "conditional") return [];
  return [node.condition, ...conditionsIn(node.whenTrue), ...conditionsIn(node.whenFalse)];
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

// What the body of a group declares.
import type { Call, PackContext, Row, Value } from "@suss/extractor";
import { createGroup, GROUP, type Group, groupOf, lineage, rootGroup } from "./group.js";

const DSL: Record<string, (group: Group, call: Call, context: PackContext) => void> = {
  "{,x,f}{describe,context,feature},example_group"(parent, call, context) {
    const [subject] = call.args;
    const described = subject?.kind === "class" ? subject : undefined;
    const own = { titles: [titleOf(call, context)], isSkipped: isSkipped(call, context), described };
    evaluate(createGroup(parent, own, context), call.block, context);
  },
  "{,x,f}{it,specify,example,scenario},skip,pending": example,
  "before,prepend_before,append_before,around,background"(group, { block }) {
    if (block) group.before.push(block);
  },
  after(group, { block }) {
    if (block) group.after.push(block);
  },
  "let,let!,subject,subject!,given,given!": memoise,
  "shared_examples,shared_examples_for,shared_context"(group, { args: [name], block }, context) {
    if (block) group.shared.set(context.string(name) ?? context.nameOf(name) ?? "", block);
  },
  "include_examples,include_context": includeShared,
  "it_behaves_like,it_should_behave_like"(parent, call, context) {
    const lead = call.name === "it_behaves_like" ? "behaves like" : "it should behave like";
    const name = context.string(call.args[0]);
    includeShared(createGroup(parent, { titles: [name && `${lead} ${name}`] }, context), call, context);
  },
};

export const groupRows: Row[] = [
  {
    type: "call",
    on: "RSpec.configure",
    run: ({ block }, context) => block && context.call(block, { args: [context.kind("configuration")] }),
  },
  {
    type: "call",
    on: "<configuration>.{include,extend}",
    run: ({ name, args }, context) => context.callMethod(rootGroup(context).cls, name, { args: args.slice(0, 1) }),
  },
  {
    type: "call",
    on: `{${GROUP},${GROUP}()}.described_class`,
    run: ({ receiver }, context) => groupOf(context.classOf(receiver) ?? receiver)?.described,
  },
  ...Object.entries(DSL).map(
    ([methods, declare]): Row => ({
      type: "call",
      on: `{RSpec,${GROUP}}.{${methods}}`,
      run(call, context) {
        declare(groupOf(call.receiver) ?? rootGroup(context), call, context);
        return context.literal(null);
      },
    }),
  ),
];

export function readSpec(file: string, context: PackContext): void {
  const folder = /^(.*\/)?spec\//.exec(file)?.[0] ?? "spec/";
  for (const support of context.filesUnder(`${folder}support`)) {
    if (/(?<!_spec)\.rb$/.test(support)) context.runFile(support, rootGroup(context).cls);
  }
  context.runFile(file, rootGroup(context).cls);
}

function evaluate({ cls }: Group, block: Value | undefined, context: PackContext, call?: Call): void {
  if (block)
    context.callMethod(cls, "class_exec", { args: call?.args.slice(1) ?? [], keywords: call?.keywords, block });
}

function includeShared(group: Group, call: Call, context: PackContext): void {
  const name = context.string(call.args[0]) ?? context.nameOf(call.args[0]) ?? "";
  evaluate(
    group,
    lineage(group)
      .findLast(({ shared }) => shared.has(name))
      ?.shared.get(name),
    context,
    call,
  );
  evaluate(group, call.block, context);
}

function example(group: Group, call: Call, context: PackContext): void {
  const { block } = call;
  const titles = [...group.titles, ...(call.args.length > 0 ? [titleOf(call, context)] : [])];
  const test = {
    ...((group.isSkipped || isSkipped(call, context) || !block) && { skipped: true }),
    ...(titles.includes(undefined) && { unresolvedTitle: true }),
  };
  context.unit({
    kind: "test",
    fn: block ?? context.native(call.name, () => undefined),
    name: titles.map((title) => title ?? "?").join(" > "),
    binding: null,
    metadata: { test },
    run(unit) {
      const self = unit.controller(group.cls);
      const around = lineage(group);
      const steps = [
        ...around.flatMap(({ before }) => before),
        block,
        ...around.reverse().flatMap(({ after }) => after),
      ];
      for (const step of steps) {
        if (step)
          unit.attempt(
            () => unit.callOn(step, { args: [unit.unknown()], receiver: self }),
            () => undefined,
          );
      }
      return undefined;
    },
  });
}

function memoise(group: Group, { name: macro, args, block }: Call, context: PackContext): void {
  if (!block) return;
  const name = context.string(args[0]) ?? "subject";
  const read = context.native(name, ({ receiver }) => {
    if (!receiver) return undefined;
    const value = context.field(receiver, `@%${name}`) ?? context.callOn(block, { args: [], receiver });
    context.set(receiver, `@%${name}`, value);
    return value;
  });
  for (const each of new Set([name, ...(macro.startsWith("subject") ? ["subject"] : [])])) {
    context.callMethod(group.cls, "define_method", { args: [context.literal(each), read] });
  }
  if (macro.endsWith("!")) {
    group.before.push(context.native(name, ({ receiver }) => receiver && context.callMethod(receiver, name)));
  }
}

/** A class is followed directly by a method's name, as in `describe Order, "#cancel"`. */
function titleOf({ args: [first, second] }: Call, context: PackContext): string | undefined {
  const isConstant = first?.kind === "class" || context.libraryPath(first) !== undefined;
  const title = isConstant
    ? (context.libraryPath(first)?.replaceAll(".", "::") ?? context.nameOf(first))
    : context.string(first);
  const detail = isConstant ? context.string(second) : undefined;
  return title && detail ? `${title}${/^(#|\.|::)/.test(detail) ? "" : " "}${detail}` : title;
}

function isSkipped({ name, args, keywords }: Call, context: PackContext): boolean {
  const isTagged = (tag: string): boolean =>
    args.slice(1).some((arg) => context.string(arg) === tag) || Boolean(context.primitive(keywords?.get(tag)));
  return /^(x|skip|pending)/.test(name) || isTagged("skip") || isTagged("pending");
}

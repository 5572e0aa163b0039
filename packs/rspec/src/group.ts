// As in RSpec itself, a group is a class that extends the group around it, and an example runs on an instance.
import type { PackContext, Value } from "@suss/extractor";

export const GROUP = "RSpec.Core.ExampleGroup";

export interface Group {
  readonly cls: Value;
  readonly parent: Group | undefined;
  /** Undefined for a title that could not be read. */
  readonly titles: readonly (string | undefined)[];
  readonly isSkipped: boolean;
  readonly described: Value | undefined;
  readonly before: Value[];
  readonly after: Value[];
  readonly shared: Map<string, Value>;
}

const groups = new WeakMap<Value, Group>();

export function groupOf(cls: Value | undefined): Group | undefined {
  return cls && groups.get(cls);
}

/** The group that holds what `RSpec.configure` and top-level shared examples declare. */
export function rootGroup(context: PackContext): Group {
  const library = context.global("RSpec");
  const root = groups.get(library) ?? createGroup(undefined, {}, context);
  groups.set(library, root);
  return root;
}

export function createGroup(parent: Group | undefined, own: Partial<Group>, context: PackContext): Group {
  const base = parent?.cls ?? context.global(GROUP.replaceAll(".", "::"));
  const group = {
    cls: context.callMethod(context.global("Class"), "new", { args: [base] }),
    parent,
    titles: [...(parent?.titles ?? []), ...(own.titles ?? [])],
    isSkipped: Boolean(parent?.isSkipped || own.isSkipped),
    described: own.described ?? parent?.described,
    before: [],
    after: [],
    shared: new Map(),
  };
  groups.set(group.cls, group);
  return group;
}

/** The group and those around it, outermost first. */
export function lineage(group: Group): Group[] {
  return group.parent ? [...lineage(group.parent), group] : [group];
}

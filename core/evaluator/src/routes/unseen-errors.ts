// Nothing says which calls raise the errors of a library that no pack describes, such as a database's for a missing row.
// An error handler that asks for one may therefore answer on any route with a status that is not listed.
import { declaredBy } from "../interpret/declared-types.js";
import { classesTestedIn } from "../library/outlines.js";
import type { Run } from "../run.js";
import { innermost } from "../units/functions.js";
import type { Val } from "../values/types.js";
import type { Placed } from "./flatten.js";

export function catchesUnseenErrors(run: Run, { step }: Placed): boolean {
  if (!step.catches) return false;
  const fn = innermost(step.fn as Val | undefined);
  const asked = fn ? classesTestedIn(fn.node).flatMap((node) => declaredBy(run, fn, node)?.() ?? []) : [];
  return [...(step.catches as Val[]), ...asked].some((cls) => {
    const path = cls.kind === "unknown" ? cls.access : undefined;
    if (!path || path.root === "global" || run.semantics.libraryBase?.(path.text)) return false;
    return /(Error|Exception)$/.test(path.text) && !run.library.mayDescribe(path);
  });
}

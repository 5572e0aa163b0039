// A handler runs once for each error that reaches it. Twenty errors that differ only in their message would make it
// run twenty times to the same end, so they go through as one, whose message is a choice.
import { groupBy } from "../group-by.js";
import { LIMITS } from "../limits.js";
import { lastShared, type Path, roughJoin } from "../logic/path.js";
import type { Exit, Run } from "../run.js";
import { choice } from "../values/choice.js";
import { knownOf } from "../values/known.js";
import { ABSENT, cell, object } from "../values/make.js";
import { identityOf } from "../values/refs.js";
import type { Obj, Val } from "../values/types.js";

const PROSE = /message|stack|detail|reason|description/i;

export function mergeAlike(run: Run, errors: readonly Exit[]): readonly Exit[] {
  return groupAlike(run, errors).map((alike) => merged(run, alike, pathOfAny(alike)));
}

function pathOfAny(errors: readonly Exit[]): Path {
  const paths = errors.map(({ path }) => path);
  return roughJoin(paths.reduce(lastShared), paths);
}

/** A handler may pass one error on from several places. Were they kept apart, each later handler would multiply them. */
export function joinSame(errors: readonly Exit[]): readonly Exit[] {
  const values = errors.map(({ value }) => value);
  return groupBy(errors, ({ value }) => String(values.indexOf(value))).map((same) => ({
    ...(same[0] as Exit),
    path: pathOfAny(same),
  }));
}

export function groupAlike(run: Run, errors: readonly Exit[]): Exit[][] {
  const { unit } = run;
  if (!unit || errors.length <= LIMITS.errorsKeptApart) return errors.map((error) => [error]);
  let strangers = 0;
  return groupBy(errors, ({ value, segment, site, sideDepth = 0 }) => {
    // The handler's own errors keep their lines.
    const place = segment?.wrapper ? "" : site?.start;
    return `${segment && unit.segments.indexOf(segment)} ${place} ${sideDepth > 1} ${kindOf(run, value) ?? strangers++}`;
  });
}

function kindOf(run: Run, error: Val): string | undefined {
  if (error.kind === "unknown") {
    const { reply, fields, madeBy, access } = error;
    if (reply || fields?.size || !madeBy || !access) return undefined;
    return madeBy.constructs || run.semantics.libraryBase?.(access.classPath) ? access.text : undefined;
  }
  if (error.kind !== "object" || !error.cls || (error.base?.kind === "unknown" && error.base.reply)) return undefined;
  const fields = [...error.fields].map(([name, { value }]) => (PROSE.test(name) ? name : name + identityOf(value)));
  return `${knownOf(error.cls).id} ${fields}`;
}

export function merged(run: Run, alike: readonly Exit[], path: Path): Exit {
  const first = alike[0] as Exit;
  if (alike.length === 1 || first.value.kind !== "object") return { ...first, path };
  const value = Object.assign(object(run, first.value.cls), { base: first.value.base, open: first.value.open });
  for (const name of first.value.fields.keys()) {
    const options = alike.map((each) => ({
      path: each.path,
      value: (each.value as Obj).fields.get(name)?.value ?? ABSENT,
    }));
    value.fields.set(name, Object.assign(cell(run, choice(run, options)), { path }));
  }
  return { ...first, path, value };
}

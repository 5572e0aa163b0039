// The ways out of a stretch of code with many tests have large diagrams, and their unions larger ones. Giving each way
// a new label forgets how it relates to earlier tests, but keeps the ways apart and keeps their words.
import { LIMITS } from "../limits.js";
import { and, type Bdd, certainties, fresh, isLargerThan, not, TRUE } from "./bdd.js";
import { DEAD, extend, onAny, type Path } from "./path.js";

interface Relabelled {
  /** One for each group of paths. */
  readonly ways: readonly Path[];
  /** It keeps what is certain on it, such as that a user was found. */
  readonly onward: Path;
}

export function relabel(start: Path, groups: readonly (readonly Path[])[], onward: Path): Relabelled {
  const goesOn = onward === DEAD ? not(TRUE) : and(fresh(), certainOn(onward));
  const labels = labelsFor(groups.length);
  const ways = groups.map((paths, index) =>
    extend(start, onAny(start, paths, and(not(goesOn), labels[index] as Bdd)), true),
  );
  return { ways, onward: extend(start, onAny(start, [onward], goesOn), true) };
}

/** Conditions that exclude each other and cover every run. As binary numbers, a hundred take seven nodes each. */
function labelsFor(count: number): Bdd[] {
  let labels = [TRUE];
  while (labels.length < count) {
    const bit = fresh();
    const split = count - labels.length;
    labels = labels.flatMap((label, index) => (index < split ? [and(label, bit), and(label, not(bit))] : [label]));
  }
  return labels;
}

/** Whether a path has grown so much since `start` that further work on it is slow. */
export function hasGrown(start: Path, path: Path): boolean {
  return isLargerThan(path.bdd, isLargerThan(start.bdd, LIMITS.grownPath / 2) ? LIMITS.pathSize : LIMITS.grownPath);
}

function certainOn({ bdd }: Path): Bdd {
  return isLargerThan(bdd, LIMITS.hugePath) ? TRUE : certainties(bdd);
}

import {
  type BehavioralSummary,
  type BoundaryBinding,
  matchesSpelling,
  readMetadata,
  summaryRef,
} from "@suss/behavioral-ir";
import { allAccessesOf, isAt } from "../code/accesses.js";
import { type Code, idOf, implementationsOf } from "../code/index.js";

/** What a test has to reach: something spelled under `about`, or the boundary of a linked document. */
export type Subject = string | BoundaryBinding;

type ReachTest = (reached: readonly BehavioralSummary[]) => boolean;

/** A way to tell whether some units amount to reaching the subject. Undefined when the code has no such thing. */
export function reachTest(subject: Subject, code: Code, test: BehavioralSummary): ReachTest | undefined {
  if (typeof subject !== "string") return anyOf(implementationsOf(subject, code));
  const spelled = subject.trim();
  const units = code.units.filter((unit) => unit.kind !== "test" && spellsUnit(spelled, unit));
  const receivers = receiversIn(test).filter(({ file, name }) => name === spelled || endsWithPath(file, spelled));
  if (units.length > 0 || receivers.length > 0) {
    const mocks = JSON.stringify(readMetadata(test, "test").mocks ?? []);
    const real = receivers.some(
      ({ name, method }) => !mocks.includes(`${name}.${method}"`) && !mocks.includes(`"${name}"`),
    );
    return (reached) => real || reached.some((unit) => units.includes(unit));
  }

  const serving = code.providers.filter(
    ({ identity }) => identity.boundaryBinding && matchesSpelling(spelled, identity.boundaryBinding),
  );
  if (serving.length > 0) return anyOf(serving);
  return anyOf(
    code.units.filter((unit) => unit.kind !== "test" && allAccessesOf(unit).some((access) => isAt(access, spelled))),
  );
}

/** Whether a name is that of the unit, or of the class that the unit is a method of. */
export function namesUnit(name: string, { identity }: Pick<BehavioralSummary, "identity">): boolean {
  const wanted = name.split(/[.#]|::/).join(".");
  return [identity.name, identity.exportPath?.join(".") ?? ""].some((own) =>
    `.${own.split(/[.#]|::/).join(".")}.`.includes(`.${wanted}.`),
  );
}

export function endsWithPath(path: string, tail: string): boolean {
  return path === tail || path.endsWith(`/${tail}`);
}

function spellsUnit(spelled: string, unit: BehavioralSummary): boolean {
  const { file, range, module } = unit.location;
  const [, path = "", line] = /^(.*?)(?::(\d+))?$/s.exec(spelled) ?? [];
  if (endsWithPath(file, path)) return line === undefined || (range.start <= Number(line) && Number(line) <= range.end);
  const isId = [idOf(unit), summaryRef(unit)].some((id) => endsWithPath(id, spelled) || id.endsWith(`::${spelled}`));
  return isId || module === spelled || unit.receiverClass?.name === spelled || namesUnit(spelled, unit);
}

function receiversIn({ transitions }: BehavioralSummary): { file: string; name: string; method: string }[] {
  return transitions
    .flatMap(({ effects }) => effects)
    .flatMap((effect) =>
      effect.type === "invocation" && effect.receiverClass
        ? [{ ...effect.receiverClass, method: effect.callee.split(".").at(-1) ?? "" }]
        : [],
    );
}

function anyOf(units: readonly BehavioralSummary[]): ReachTest | undefined {
  return units.length > 0 ? (reached) => reached.some((unit) => units.includes(unit)) : undefined;
}

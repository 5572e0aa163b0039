import {
  type BoundaryBinding,
  boundaryLabel,
  type Effect,
  type Interaction,
  pathsMeet,
  readMetadata,
  spelledRoute,
} from "@suss/behavioral-ir";
import { type Pair, type Touch, touchesOf } from "@suss/checker";
import { groupBy, uniqueBy } from "../collections.js";
import { effectsOf, functionKey, isUse, labelOf, type Place, placeOf, type Unit } from "./units.js";

/** One place at which a unit uses a boundary, itself or through its calls. */
export interface Crossing extends Place {
  unit: Unit;
  relation: Touch["relation"];
  /** As its provider spells it, when there is one. */
  boundary: string;
  binding: BoundaryBinding;
  interaction?: Interaction;
  via?: string;
  /** The unit that takes the call, when pairing found it. */
  provider?: Unit;
  /** Of a request that no route takes: its host, or the variable that holds its address. */
  host?: string;
}

/** Each variable is a boundary of its own, under the name that findings give it. */
export function variableLabel(name: string): string {
  return `runtime-config ${name}`;
}

export function crossingsOf(units: readonly Unit[], pairs: readonly Pair[]): Crossing[] {
  const tableOf = tableFinder(units);
  const uses = useFinder(units, pairs);
  return units.flatMap((unit) => {
    const all = [...(isUse(unit) ? uses(unit) : []), ...[...effectsOf(unit)].flatMap((effect) => at(unit, effect))];
    return uniqueBy(all, ({ boundary, file, line, interaction, provider }) =>
      JSON.stringify([boundary, file, line, interaction, provider?.identity.id]),
    ).map((crossing) => ({ ...crossing, ...tableOf(crossing) }));
  });
}

function at(unit: Unit, effect: Effect): Crossing[] {
  if (effect.type !== "interaction") return [];
  const { interaction, file = unit.location.file, location = unit.location.range } = effect;
  // A client's own request is its summary.
  if (unit.kind === "client" && interaction.class === "service-call") return [];
  return touchesOf([effect]).map(({ names: [name], ...touch }) => ({
    ...touch,
    ...(interaction.class === "config-read" && name && { boundary: variableLabel(name) }),
    unit,
    interaction,
    file,
    line: location.start,
  }));
}

function useFinder(units: readonly Unit[], pairs: readonly Pair[]): (unit: Unit) => Crossing[] {
  const byConsumer = groupBy(pairs, ({ consumer }) => `${consumer.kind} ${functionKey(consumer)}`);
  const byFunction = groupBy(units, functionKey);
  return (unit) => {
    const [binding, label] = [unit.identity.boundaryBinding, labelOf(unit)];
    if (!binding || !label) return [];
    const own: Crossing = {
      unit,
      relation: "calls",
      boundary: label,
      binding,
      via: binding.recognition,
      ...placeOf(unit),
    };
    // A pair names a function, which may make several calls.
    const isOnlyCall = byFunction.get(functionKey(unit))?.filter(isUse).length === 1;
    const paired = (byConsumer.get(`${unit.kind} ${functionKey(unit)}`) ?? [])
      .filter(
        ({ key, semantics }) =>
          semantics !== "storage" && semantics !== "runtime-config" && (isOnlyCall || fits(label, key)),
      )
      .flatMap(({ key, provider }) => {
        const candidates = byFunction.get(functionKey(provider))?.filter((each) => !isUse(each)) ?? [];
        const found =
          candidates.find((each) => labelOf(each) === key) ?? candidates.find((each) => fits(key, labelOf(each)));
        return found ? { ...own, boundary: labelOf(found) ?? key, provider: found } : [];
      });
    if (paired.length > 0) return paired;
    // A request to another host is not a call of the project's route with the same path.
    const host = readMetadata(unit, "http").origin?.replace(/^\w+:\/\/|^\?$/, "");
    return [host ? { ...own, host, boundary: label.replace(" /", () => ` ${host}/`) } : own];
  };
}

/** Whether a call could be the one that pairs with a route, where either may leave out a prefix. */
function fits(called: string, served = ""): boolean {
  const [call, route] = [spelledRoute(called), spelledRoute(served)];
  if (!call || !route) return called === served || !(call || route || served.startsWith("fn:"));
  const tail = (path: string, like: string): string =>
    `/${path
      .split("/")
      .slice(1)
      .slice(1 - like.split("/").length)
      .join("/")}`;
  const methodFits = route.method === call.method || route.method === "*" || call.method === "*";
  return (
    methodFits &&
    (pathsMeet(call.path, route.path) || pathsMeet(tail(call.path, route.path), tail(route.path, call.path)))
  );
}

/** Code may name a table by its model or by its name in the database. Both are one boundary. */
function tableFinder(units: readonly Unit[]): (crossing: Crossing) => Partial<Crossing> {
  const names = units.flatMap((unit) => {
    const binding = unit.identity.boundaryBinding;
    if (binding?.semantics.name !== "storage" || !binding.semantics.container) return [];
    const { semantics } = binding;
    const spellings = [semantics.container, readMetadata(unit, "storageContract").physicalTable];
    return spellings.flatMap((name) => (name ? { name: name.toLowerCase(), unit, binding, semantics } : []));
  });
  const byName = groupBy(names, ({ name }) => name);
  return ({ binding: { semantics } }) => {
    if (semantics.name !== "storage") return {};
    const table = byName
      .get(semantics.container?.toLowerCase() ?? "")
      ?.find(
        ({ semantics: { storageSystem, scope, accessPath } }) =>
          scope === semantics.scope &&
          accessPath === semantics.accessPath &&
          (!storageSystem || !semantics.storageSystem || storageSystem === semantics.storageSystem),
      );
    return table ? { boundary: boundaryLabel(table.binding), provider: table.unit } : {};
  };
}

/** The columns that an access names, or `*`. */
export function fieldsOf({ interaction }: Crossing): string[] {
  return interaction?.class === "storage-access" ? interaction.fields : [];
}

/** The columns by which an access picks its rows. */
export function selectorOf({ interaction }: Crossing): string[] {
  return interaction?.class === "storage-access" ? (interaction.selector ?? []) : [];
}

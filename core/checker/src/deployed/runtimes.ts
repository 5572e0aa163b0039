import { type BehavioralSummary, type BoundaryBinding, type Metadata, readMetadata } from "@suss/behavioral-ir";
import { groupBy } from "../collections.js";
import { remembered } from "../remembering.js";
import { fillHoles, shortName } from "./names.js";
import { isCode, semanticsOf } from "./sites.js";

/** Something that is deployed with variables of its own, and the code that it runs. */
export interface Runtime {
  summary: BehavioralSummary;
  binding: BoundaryBinding;
  name: string;
  contract: NonNullable<Metadata["runtimeContract"]>;
  /** The units that run in it for certain. */
  units: BehavioralSummary[];
  /** The other functions of the files that it loads. */
  loaded: BehavioralSummary[];
  /** The declared variables that its files name. Undefined when its files are not all known. */
  mentions: ReadonlySet<string> | undefined;
  /** Why no code could be placed in it. */
  unplaced?: "noScope" | "contested" | "noHandler";
}

/** The runtimes of one run, and what their variables make of the names in code. */
export class Runtimes {
  readonly all: Runtime[];
  private readonly byUnit: Map<BehavioralSummary, { runtime: Runtime }[]>;

  constructor(summaries: readonly BehavioralSummary[]) {
    const declared = declaredRuntimes(summaries);
    const code = declared.length > 0 ? summaries.filter((summary) => isCode(summary) && summary.kind !== "test") : [];

    this.all = declared.flatMap((summary) => {
      const binding = summary.identity.boundaryBinding;
      const name = semanticsOf(summary, "runtime-config")?.instanceName ?? summary.identity.name;
      const contract = readMetadata(summary, "runtimeContract");
      return binding ? { summary, binding, name, contract, ...placeCode(summary, declared, code) } : [];
    });
    const placed = this.all.flatMap((runtime) =>
      [...runtime.units, ...runtime.loaded].map((unit) => ({ unit, runtime })),
    );
    this.byUnit = groupBy(placed, ({ unit }) => unit);
  }

  /** The runtimes that a unit runs in. */
  of(unit: BehavioralSummary): Runtime[] {
    return this.byUnit.get(unit)?.map(({ runtime }) => runtime) ?? [];
  }

  /** What a name stands for in each runtime of the unit: a resource's own id, a deployed name, or still a hole. */
  resolve(name: string, unit: BehavioralSummary): string[] {
    const runtimes = this.byUnit.get(unit);
    if (!runtimes) return [shortName(name)];
    const names = runtimes.map(({ runtime: { contract } }) =>
      fillHoles(name, (hole) => own(contract.envVarTargets, hole)?.logicalId ?? own(contract.envVarValues, hole)),
    );
    const filled = names.filter((one) => one !== name);
    return [...new Set((filled.length > 0 ? filled : [name]).map(shortName))];
  }
}

const declaredRuntimes = remembered((summaries: readonly BehavioralSummary[]): BehavioralSummary[] =>
  summaries.filter((summary) => !isCode(summary) && semanticsOf(summary, "runtime-config")),
);

export function own<Value>(record: Record<string, Value> | undefined, key: string): Value | undefined {
  return record && Object.hasOwn(record, key) ? record[key] : undefined;
}

function placeCode(
  runtime: BehavioralSummary,
  runtimes: BehavioralSummary[],
  code: BehavioralSummary[],
): Pick<Runtime, "units" | "loaded" | "mentions" | "unplaced"> {
  const { path, entry } = readMetadata(runtime, "codeScope");
  const handlers = code.filter((unit) => isDeployedBy(unit, runtime));
  const nothing = { units: [], loaded: [], mentions: undefined };
  if (handlers.length > 0) {
    const scopes = handlers.map((handler) => readMetadata(handler, "codeScope"));
    const files = new Set([
      ...handlers.map(({ location }) => location.file),
      ...scopes.flatMap(({ loads = [] }) => loads.map(({ file }) => file)),
    ]);
    const others = code.filter((unit) => files.has(unit.location.file) && !unit.identity.deployableUnit);
    const isComplete = scopes.every(({ mentions }) => mentions);
    const mentions = isComplete ? new Set(scopes.flatMap((scope) => scope.mentions ?? [])) : undefined;
    return {
      units: [...handlers, ...others.filter(runsByItself)],
      loaded: others.filter((unit) => !runsByItself(unit)),
      mentions,
    };
  }
  if (path === undefined) return { ...nothing, unplaced: "noScope" };
  const claimed = code.filter(claimOf(runtime));
  if (entry !== undefined && claimed.length === 0 && code.length > 0) return { ...nothing, unplaced: "noHandler" };
  const rivals = runtimes.filter((other) => other !== runtime).map(claimOf);
  const alone = claimed.filter((unit) => !rivals.some((claims) => claims(unit)));
  return { ...nothing, units: alone, ...(alone.length < claimed.length && { unplaced: "contested" }) };
}

/** A folder may hold much that the entry file never imports, so a runtime that names an entry claims only that. */
function claimOf(runtime: BehavioralSummary): (unit: BehavioralSummary) => boolean {
  const { path, entry } = readMetadata(runtime, "codeScope");
  if (entry !== undefined) return ({ location }) => withoutExtension(location.file) === withoutExtension(entry);
  return ({ location }) => path !== undefined && isUnder(location.file, path);
}

/** Two manifests may use one name, so the handler's own manifest or folder must fit too. */
function isDeployedBy(unit: BehavioralSummary, runtime: BehavioralSummary): boolean {
  const [one, other] = [unit.identity.deployableUnit, runtime.identity.deployableUnit];
  if (!one || one.deploymentTarget !== other?.deploymentTarget || one.instanceName !== other.instanceName) return false;
  const { manifest } = readMetadata(unit, "codeScope");
  if (manifest) return runtime.location.file.replace(/^[\w-]+:|#.*$/g, "") === manifest.file;
  return isUnder(unit.location.file, readMetadata(runtime, "codeScope").path ?? ".");
}

const runsByItself = ({ kind }: BehavioralSummary): boolean => !["library", "caller", "client"].includes(kind);
const isUnder = (file: string, folder: string): boolean =>
  folder === "." || `${file}/`.startsWith(`${folder.replace(/\/$/, "")}/`);
const withoutExtension = (file: string): string => file.replace(/\.\w+$/, "");

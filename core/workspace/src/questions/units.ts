import {
  type BehavioralSummary,
  boundaryLabel,
  CONSUMER_KINDS,
  type Effect,
  readMetadata,
  type SourceLocation,
  summaryRef,
} from "@suss/behavioral-ir";
import { compareText } from "../collections.js";

export type Unit = BehavioralSummary;

export interface Place {
  file: string;
  line: number;
}

/** The summary describes a function's use of a boundary, where another may describe the function. */
export function isUse({ kind }: Pick<Unit, "kind">): boolean {
  return kind === "client" || kind === "caller";
}

export function isCode({ confidence }: Unit): boolean {
  return confidence.source.startsWith("inferred");
}

/** The label of the boundary that a unit is on. A function that is only called within the project has none. */
export function labelOf({ identity: { boundaryBinding: binding } }: Unit): string | undefined {
  const label = binding ? boundaryLabel(binding) : undefined;
  return label === `${binding?.semantics.name}:${binding?.recognition}` ? undefined : label;
}

/** The boundary at which a unit takes requests, messages or calls. */
export function servedBy(unit: Unit): string | undefined {
  const takesNothing = unit.kind !== "consumer" && CONSUMER_KINDS.some((kind) => kind === unit.kind);
  return takesNothing ? undefined : labelOf(unit);
}

/** Code that serves a boundary. A table that a model declares runs nothing. */
export function isEntry(unit: Unit): boolean {
  return isCode(unit) && servedBy(unit) !== undefined && unit.identity.boundaryBinding?.semantics.name !== "storage";
}

export function effectsOf({ transitions }: Unit): Set<Effect> {
  return new Set(transitions.flatMap(({ effects }) => effects));
}

export function placeOf({ location }: { location: SourceLocation }): Place {
  return { file: location.file, line: location.range.start };
}

export function holds({ location }: Unit, { file, line }: Place): boolean {
  return location.file === file && location.range.start <= line && line <= location.range.end;
}

/** Equal for the summaries of one function. */
export function functionKey({ location }: { location: SourceLocation }): string {
  return `${location.file}:${location.range.start}:${location.span?.start}`;
}

export function byPlace(a: Place, b: Place): number {
  return compareText(a.file, b.file) || a.line - b.line;
}

/** The keys by which an item of an answer names a unit. */
export function naming(unit: Unit): { unit: string; provides?: string; module?: string } {
  const [provides, { module }] = [servedBy(unit), unit.location];
  return { unit: summaryRef(unit), ...(provides && { provides }), ...(module && { module }) };
}

/** The variables that a deployment sets, without those that its platform gives to everything. */
export function variablesOf(unit: Unit): string[] {
  const { envVars = [], envVarSources = {} } = readMetadata(unit, "runtimeContract");
  return envVars.filter((name) => envVarSources[name] !== "platform");
}

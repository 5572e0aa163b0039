import type { UnitState } from "./state.js";

/** All that a step of a route can change in its unit. */
export type Progress = Pick<
  UnitState,
  | "segments"
  | "outcomes"
  | "passes"
  | "leaves"
  | "sent"
  | "forgotten"
  | "effects"
  | "gaps"
  | "metadata"
  | "roles"
  | "inputs"
  | "reads"
  | "reached"
  | "promises"
  | "status"
  | "controller"
  | "environment"
  | "validations"
  | "readers"
>;

export function copyProgress(of: Progress): Progress {
  return {
    segments: [...of.segments],
    outcomes: [...of.outcomes],
    passes: [...of.passes],
    leaves: [...of.leaves],
    sent: of.sent,
    forgotten: of.forgotten,
    effects: [...of.effects],
    gaps: new Map(of.gaps),
    metadata: { ...of.metadata },
    roles: new Map(of.roles),
    inputs: [...of.inputs],
    reads: new Set(of.reads),
    reached: new Map(of.reached),
    promises: [...of.promises],
    status: of.status,
    controller: of.controller,
    environment: of.environment && new Map(of.environment),
    validations: of.validations && new Map(of.validations),
    readers: of.readers.copy(),
  };
}

import type { TypeShape } from "@suss/behavioral-ir";
import type { PackContext, Value } from "@suss/extractor";
import { ValueMap } from "@suss/extractor";

/** What the dependencies and the endpoint of one request have asked for so far. */
interface RequestState {
  readonly solved: Map<Value, Value>;
  readonly query: Record<string, TypeShape>;
  readonly body: Map<string, { shape: TypeShape; isEmbedded: boolean }>;
  /** The `throw` methods of the dependencies that wait at a `yield` to handle errors. */
  readonly guards: Value[];
  /** What a route class inherits, which runs the endpoint. */
  handler?: Value;
  /** Those of the `Security` markers that are being solved. */
  scopes: readonly Value[];
  mayBeInvalid: boolean;
  /** Some query parameter takes any text, and must only be there. */
  requiresQuery: boolean;
  isBodyUnread: boolean;
  parameters: number;
}

const STATE = "%state";
const states = new ValueMap<RequestState>();

export function stateOf(context: PackContext): RequestState {
  return latestState(context) ?? renewState(context);
}

/** Other routes may go on from the step before, so each step that asks for anything changes a copy of the state. */
export function renewState(context: PackContext): RequestState {
  const before = latestState(context);
  const state = {
    scopes: [],
    mayBeInvalid: false,
    requiresQuery: false,
    isBodyUnread: false,
    parameters: 0,
    ...before,
    solved: new Map(before?.solved),
    query: { ...before?.query },
    body: new Map(before?.body),
    guards: [...(before?.guards ?? [])],
  };
  const token = context.record([]);
  states.set(token, state);
  context.set(context.role("request"), STATE, token);
  return state;
}

function latestState(context: PackContext): RequestState | undefined {
  const [token] = context.possibleItems(context.field(context.role("request"), STATE));
  return token && states.get(token);
}

/** What the running route was registered with. A shared step depends on each field that it reads. */
export function routeDataOf(context: PackContext): { readonly application?: Value; readonly routeClass?: Value } {
  return context.current?.data ?? {};
}

/** The application of the running route, through which it reaches `app.state`. */
export function applicationOf(context: PackContext): Value | undefined {
  return routeDataOf(context).application;
}

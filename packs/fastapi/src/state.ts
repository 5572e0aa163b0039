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
  isBodyUnread: boolean;
  parameters: number;
}

const states = new ValueMap<RequestState>();

export function stateOf(context: PackContext): RequestState {
  const request = context.role("request");
  const state = states.get(request) ?? {
    solved: new Map(),
    query: {},
    body: new Map(),
    guards: [],
    scopes: [],
    mayBeInvalid: false,
    isBodyUnread: false,
    parameters: 0,
  };
  states.set(request, state);
  return state;
}

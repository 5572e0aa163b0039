import { inlineDefinitions, readMetadata, type Transition, type TypeShape } from "@suss/behavioral-ir";
import { isDoubtful } from "./doubts.js";
import type { Endpoint } from "./endpoint.js";

/** One answer that a provider can give. */
export interface Response {
  min: number;
  max: number;
  /** `404`, or `4XX` for a range. */
  label: string;
  body: TypeShape;
  transition?: Transition;
  /** False when no request is known to get it. */
  certain: boolean;
}

export interface Answers {
  responses: Response[];
  /** Whether the provider can send nothing but `responses`. */
  complete: boolean;
  /** Whether the handler's own code has an ending that was not read. */
  outcomeUnread: boolean;
}

const UNKNOWN: TypeShape = { type: "unknown" };
const known = new WeakMap<Endpoint, Answers>();

export function answersOf(provider: Endpoint): Answers {
  const answers = known.get(provider) ?? readAnswers(provider);
  known.set(provider, answers);
  return answers;
}

function readAnswers({ summary, role, outOfReach, http }: Endpoint): Answers {
  const responses: Response[] = [];
  let outcomeUnread = summary.gaps.some(({ type }) => type === "unreadOutcome");
  let complete = role !== "gateway" && !summary.gaps.some((gap) => gap.type === "unfollowedCall" && !gap.usedAsValue);
  for (const transition of summary.transitions) {
    const { output } = transition;
    const statuses = statusesOf(transition);
    if (!statuses) {
      complete = false;
      outcomeUnread ||= output.type === "response" && role === "route";
      continue;
    }
    const body = output.type === "response" && output.body && !http.fieldsRewritten ? output.body : UNKNOWN;
    // What a platform adds in front of every route is no client's fault.
    const certain = role !== "gateway" && !isDoubtful(transition) && !outOfReach?.includes(transition);
    responses.push({ ...statuses, body: inlineDefinitions(body, summary.definitions), transition, certain });
  }
  return { responses, complete: complete && !outcomeUnread && responses.length > 0, outcomeUnread };
}

function statusesOf(transition: Transition): Pick<Response, "min" | "max" | "label"> | undefined {
  const { output } = transition;
  if (output.type === "throw") return output.statusWhenUncaught ? exactly(output.statusWhenUncaught) : undefined;
  if (output.type !== "response") return undefined;
  const range = readMetadata(transition, "http").statusRange;
  if (range) return { min: range.min, max: range.max, label: range.spec };
  const status = output.statusCode?.type === "literal" ? output.statusCode.value : undefined;
  return typeof status === "number" ? exactly(status) : undefined;
}

export interface Contract {
  responses: Response[];
  /** The body for every other status, when the contract has a default. */
  fallback?: TypeShape;
}

export function contractOf({ summary, http }: Endpoint): Contract | undefined {
  if (!http.declaredContract) return undefined;
  const { responses, responseRanges = [], defaultResponse } = http.declaredContract;
  const inlined = (body?: TypeShape | null): TypeShape => inlineDefinitions(body ?? UNKNOWN, summary.definitions);
  return {
    responses: [
      ...responses.map(({ statusCode, body }) => ({ ...exactly(statusCode), body: inlined(body), certain: true })),
      ...responseRanges.map(({ min, max, spec, body }) => ({
        min,
        max,
        label: spec,
        body: inlined(body),
        certain: true,
      })),
    ],
    fallback: defaultResponse && inlined(defaultResponse.body),
  };
}

/** The body that a contract promises for a status, or undefined when it does not declare the status. */
export function declaredBody({ responses, fallback }: Contract, status: number): TypeShape | undefined {
  return responses.find((response) => includes(response, status))?.body ?? fallback;
}

export function exactly(status: number): Pick<Response, "min" | "max" | "label"> {
  return { min: status, max: status, label: String(status) };
}

export function includes({ min, max }: Response, status: number): boolean {
  return min <= status && status <= max;
}

export const isSuccess = ({ min }: Pick<Response, "min">): boolean => min >= 200 && min < 300;
export const isFailure = ({ min }: Pick<Response, "min">): boolean => min >= 400;

/** A crash, a cache hit, and what a proxy says of a server that is slow or away. */
const ON_ANY_ROUTE = [500, 304, 408, 502, 504];

/** Whether the status can come from any such route, as a 400 does for a body that does not parse. */
export function anyRouteCanSend(method: string, status: number): boolean {
  if (ON_ANY_ROUTE.includes(status)) return true;
  return (status === 400 || status === 413) && method !== "GET" && method !== "HEAD";
}

export function transitionsOf(responses: readonly Response[]): Transition[] {
  return responses.flatMap(({ transition }) => transition ?? []);
}

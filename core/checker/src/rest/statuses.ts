import { groupBy } from "../collections.js";
import { type Finding, finding, sideOf } from "../finding.js";
import { admits, type Consumer, dropsSilently, handlesFailure, statusNamed, treatsAlike } from "./consumer.js";
import { between, type Endpoint } from "./endpoint.js";
import { isInScript, isMinorFailure } from "./minor-failures.js";
import {
  answersOf,
  anyRouteCanSend,
  includes,
  isFailure,
  isSuccess,
  type Response,
  transitionsOf,
} from "./responses.js";

/** nginx's status for a request that its client has closed. It reaches a log, and no client. */
export const CLIENT_HAS_LEFT = 499;
const NO_ROUTE = [404, 405];
const REFUSALS = [401, 403];

/** The responses that the consumer does not handle. Clients follow redirects, so none is demanded. */
export function unhandled(consumer: Consumer, responses: readonly Response[], servesAnyMethod = false): Response[] {
  const expected = responses.filter((response) => isSuccess(response) && consumer.named.has(response.min));
  const mainWays = consumer.ways.filter((way) => !way.isGated);
  return responses.filter((response) => {
    // A route that serves the method keeps its 405 for the others.
    if (!response.certain || (response.min === 405 && servesAnyMethod && responses.some(isSuccess))) return false;
    if (response.min === CLIENT_HAS_LEFT) return false;
    if (isFailure(response)) return !handlesFailure(consumer, response, responses);
    if (!isSuccess(response) || consumer.named.has(response.min)) return false;
    // What a handler returns from code that was not read is only assumed to be a 200.
    const isAssumed = response.min === 200 && response.body.type === "unknown";
    if (expected.length === 0 || isAssumed) return false;
    return dropsSilently(consumer, response) && !expected.some((other) => treatsAlike(mainWays, response, other));
  });
}

export function unhandledCases(provider: Endpoint, consumer: Consumer, missed: readonly Response[]): Finding[] {
  return [...groupBy(missed, ({ label }) => label)].map(([label, responses]) =>
    finding("unhandledProviderCase", {
      ...between(provider, consumer.call),
      provider: sideOf(provider.summary, transitionsOf(responses)),
      ...(responses.every((each) => isMinorFailure(consumer, each)) && { severity: "info" as const }),
      description: `Provider produces status ${label} but no consumer branch handles it`,
    }),
  );
}

export function ignoredResponse(provider: Endpoint, call: Endpoint): Finding[] {
  const failures = answersOf(provider).responses.filter((response) => response.certain && isFailure(response));
  if (failures.length === 0 || call.http.failureDelivery === "exception") return [];
  const statuses = [...new Set(failures.map(({ label }) => label))].sort().join(", ");
  const description = `Consumer ignores the response, although the provider can fail with ${statuses}`;
  return [finding("unhandledProviderCase", { ...between(provider, call), severity: "info", description })];
}

/** The statuses that the consumer names and that no response is known to have. */
export function neverSent(consumer: Consumer, responses: readonly Response[]): number[] {
  // One branch for both asks whether the server has the route at all, as an older release may not.
  const isProbe =
    NO_ROUTE.every((status) => consumer.named.has(status)) &&
    treatsAlike(consumer.ways, answering(404), answering(405));
  // Beside a 502, a 503 is what a proxy says.
  const asksOfProxy = consumer.named.has(502) && treatsAlike(consumer.ways, answering(502), answering(503));
  return [...consumer.named]
    .filter((status) => !(asksOfProxy && status === 503))
    .filter((status) => !(consumer.call.http.statusPassedOn && status === 204))
    .filter((status) => !(isProbe && NO_ROUTE.includes(status)))
    .filter((status) => !responses.some((response) => includes(response, status)))
    .filter((status) => !anyRouteCanSend(consumer.call.method, status))
    .sort();
}

function answering(status: number): Response {
  return { min: status, max: status, label: "", body: { type: "unknown" }, certain: true };
}

/** The consumer's side of a finding about a status that it names. */
export function sideNaming(consumer: Consumer, status: number): Finding["consumer"] {
  const response = answering(status);
  const naming = consumer.ways.filter((way) => way.tests.flatMap(statusNamed).includes(status));
  const taken = naming.filter((way) => admits(way, response));
  return sideOf(
    consumer.call.summary,
    taken.map(({ transition }) => transition),
  );
}

export function deadBranches(provider: Endpoint, consumer: Consumer, statuses: readonly number[]): Finding[] {
  const { responses, complete } = answersOf(provider);
  const sides = between(provider, consumer.call);
  if (statuses.length === 0) return [];
  // After a redirect, the status that the client sees is another route's.
  const redirects = responses.some(({ min }) => min > 300 && min < 400 && min !== 304);
  if (!complete || redirects || (provider.http.catchesLibraryErrors && statuses.some((status) => status >= 400))) {
    const description = `Consumer handles ${statuses.join(", ")}, and not every status that the provider sends is known`;
    return [finding("lowConfidence", { ...sides, description })];
  }
  return statuses
    .filter((status) => !isInSuccessRange(consumer, status, responses))
    .map((status) =>
      finding("deadConsumerBranch", {
        ...sides,
        consumer: sideNaming(consumer, status),
        ...((isInScript(consumer) || isOtherRefusal(consumer, status, responses)) && { severity: "info" }),
        description: `Consumer handles status ${status} but the provider never produces it`,
      }),
    );
}

/** One branch for 401 and 403 asks whether the caller was turned away, and is needed if the provider sends either. */
function isOtherRefusal({ ways }: Consumer, status: number, responses: readonly Response[]): boolean {
  const isSent = (refusal: number): boolean => responses.some((response) => includes(response, refusal));
  return REFUSALS.includes(status) && REFUSALS.some(isSent) && treatsAlike(ways, answering(401), answering(403));
}

/** One test for "any success", such as `status === 200 || status === 204`, is a range written out. */
export function isInSuccessRange({ ways, named }: Consumer, status: number, responses: readonly Response[]): boolean {
  if (!isSuccess({ min: status }) || !responses.some((each) => isSuccess(each) && named.has(each.min))) return false;
  return responses.some((response) => treatsAlike(ways, response, { ...response, min: status, max: status }));
}

import { isOptionalShape, type TypeShape } from "@suss/behavioral-ir";
import { groupBy } from "../collections.js";
import { type Finding, finding, sideOf } from "../finding.js";
import { fieldName, fieldOf, lacks, variantsOf } from "./bodies.js";
import type { Consumer } from "./consumer.js";
import { between, type Endpoint } from "./endpoint.js";
import { describeMismatch, type Mismatch, mismatches } from "./mismatch.js";
import { forJson } from "./narrow.js";
import { type BadRead, badReads, labelsOf } from "./reads.js";
import {
  answersOf,
  anyRouteCanSend,
  type Contract,
  contractOf,
  declaredBody,
  includes,
  type Response,
  transitionsOf,
} from "./responses.js";
import { CLIENT_HAS_LEFT, isInSuccessRange, sideNaming } from "./statuses.js";

/** Compares a handler with the contract written beside it. One derived from the handler proves nothing. */
export function ownContractFindings(route: Endpoint): Finding[] {
  const own = route.http.declaredContract;
  if (own) return own.provenance === "derived" ? [] : providerViolations(route, route);
  return route.summary.gaps
    .filter(({ type }) => type === "unhandledCase")
    .map(({ description }) => finding("providerContractViolation", { ...between(route, route), description }));
}

export function providerViolations(route: Endpoint, declaring: Endpoint): Finding[] {
  const contract = contractOf(declaring);
  if (!contract) return [];
  const { responses, complete } = answersOf(route);
  const sides = between(route, declaring);
  const sent = groupBy(
    answersOf(forJson(route)).responses.filter(({ certain }) => certain),
    ({ min }) => min,
  );
  const outside = [...sent].flatMap(([status, group]) => {
    // It answers only a client that asked whether its copy is fresh, and documents seldom list it.
    if (status === 304 || status === CLIENT_HAS_LEFT) return [];
    const declared = declaredBody(contract, status);
    // The application that mounts it may have an error handler, which gives failures other bodies.
    if (declared && status >= 400 && route.http.unmounted) return [];
    if (declared && status === 204) return [];
    const wrong = group
      .filter(({ body }) => !declared || mismatches(body, declared).length > 0)
      .filter((response) => !declared || complete || !isUnfilled(response, group));
    if (!wrong[0]) return [];
    const [mismatch] = declared ? mismatches(wrong[0].body, declared) : [];
    const description = mismatch ? `${misfit(status, declaring)}: ${inBody(mismatch)}` : undeclared(status, declaring);
    const provider = sideOf(route.summary, transitionsOf(wrong));
    return finding("providerContractViolation", { ...sides, provider, description });
  });
  const unsent = contract.responses
    .filter(({ min, max }) => complete && min === max && min < 500 && !anyRouteCanSend(route.method, min))
    .filter(({ min }) => !responses.some((response) => includes(response, min)))
    .filter(({ min, body }) => min !== 422 || !(hasBoundParameters(route) || isValidationReport(body)))
    .map(({ min }) =>
      finding("providerContractViolation", {
        ...sides,
        consumer: sideOf(declaring.summary, [], String(min)),
        severity: "warning",
        description: neverProduced(min, declaring),
      }),
    );
  return [...outside, ...unsent];
}

/** A framework that fills in parameters documents its 422 on every route that has one, even if any text will do. */
function hasBoundParameters({ summary }: Endpoint): boolean {
  return summary.inputs.some((input) => input.type === "parameter" && /Params$/.test(input.role ?? ""));
}

/** The body that such a framework declares, also for a parameter that only a dependency has. */
function isValidationReport(body: TypeShape): boolean {
  return variantsOf(fieldOf(body, ["detail"])).some(
    (list) => list.type === "array" && list.items.type === "record" && Object.hasOwn(list.items.properties, "loc"),
  );
}

export function undeclared(status: number, declaring: Endpoint): string {
  return `Handler produces status ${status} which ${contractName(declaring)} does not declare`;
}

export function misfit(status: number, declaring: Endpoint): string {
  return `Handler's ${status} body does not fit ${contractName(declaring)}`;
}

export function neverProduced(status: number, declaring: Endpoint): string {
  return `Handler never produces status ${status} which ${contractName(declaring)} declares`;
}

export function contractDisagreements(first: Endpoint, second: Endpoint): Finding[] {
  const [a, b] = [contractOf(first), contractOf(second)];
  if (!a || !b) return [];
  const isOneFile = first.summary.location.file === second.summary.location.file;
  const literal = [...a.responses, ...b.responses].filter(({ min, max }) => min === max);
  return [...new Set(literal.map(({ min }) => min))].sort().flatMap((status) => {
    const [left, right] = [declaredBody(a, status), declaredBody(b, status)];
    const [mismatch] = left && right ? [...mismatches(left, right), ...mismatches(right, left)] : [];
    if (left && right && !mismatch) return [];
    const [has, other] = (left ? [first, second] : [second, first]).map(({ summary: { location } }) =>
      isOneFile ? `${location.file}:${location.range.start}` : location.file,
    );
    return finding("contractDisagreement", {
      ...between(first, second),
      consumer: sideOf(second.summary, [], String(status)),
      description: mismatch
        ? `${has} and ${other} declare different bodies for status ${status}, at ${subjectOf(mismatch)}`
        : `${has} declares status ${status} but ${other} does not`,
    });
  });
}

export function undeclaredStatuses(declaring: Endpoint, consumer: Consumer, statuses: readonly number[]): Finding[] {
  const contract = contractOf(declaring);
  return statuses
    .filter(
      (status) =>
        contract && !declaredBody(contract, status) && !isInSuccessRange(consumer, status, contract.responses),
    )
    .map((status) =>
      finding("consumerContractViolation", {
        ...between(declaring, consumer.call),
        consumer: sideNaming(consumer, status),
        description: `Consumer handles status ${status} which ${contractName(declaring)} does not declare`,
      }),
    );
}

export function unpromisedReads(declaring: Endpoint, consumer: Consumer, contract: Contract): Finding[] {
  const report =
    (severity: Finding["severity"], verdict: string) =>
    ({ field, responses, readers }: BadRead): Finding =>
      finding("consumerContractViolation", {
        ...between(declaring, consumer.call),
        consumer: sideOf(consumer.call.summary, readers, field),
        severity,
        aspect: "read",
        description: `Consumer reads "${field}" which ${contractName(declaring)} ${verdict} for status ${labelsOf(responses)}`,
      });
  const isOptional = (body: TypeShape, path: string[]): boolean =>
    !lacks(body, path) && isOptionalShape(fieldOf(body, path));
  return [
    ...badReads(consumer, contract.responses, lacks).map(report("warning", "does not promise")),
    ...badReads(consumer, contract.responses, isOptional).map(report("info", "declares as optional")),
  ];
}

export function contractName({ role, binding }: Endpoint): string {
  return role === "operation" ? `the ${binding.recognition} document` : "the route's contract";
}

const subjectOf = ({ path }: Mismatch): string => (path.length > 0 ? `"${fieldName(path)}"` : "the body");
const inBody = (mismatch: Mismatch): string => describeMismatch(mismatch, subjectOf(mismatch));

/**
 * An empty body from a statement that also sends filled ones. Where paths were approximated, that is a variable's first
 * value, on a path that no request takes.
 */
function isUnfilled(response: Response, others: readonly Response[]): boolean {
  const isEmpty = ({ body }: Response): boolean => body.type === "record" && Object.keys(body.properties).length === 0;
  const line = response.transition?.location.start;
  return isEmpty(response) && others.some((other) => other.transition?.location.start === line && !isEmpty(other));
}

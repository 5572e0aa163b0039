import { type Gap, type Output, type TypeShape, unionOf } from "@suss/behavioral-ir";
import type { RawBranch, RawCodeStructure } from "@suss/extractor";
import { fieldsOfSchemas } from "../bodies/schemas.js";
import type { Frame } from "../frame.js";
import { groupBy } from "../group-by.js";
import { classOf } from "../interpret/declared-types.js";
import { isAnonymous } from "../interpret/errors.js";
import { wasTypeTested } from "../interpret/instance-of.js";
import { LIMITS } from "../limits.js";
import { meets } from "../logic/bdd.js";
import { DEAD, extend, lastShared, onAny, type Path, roughJoin } from "../logic/path.js";
import { contains, siteOf } from "../project/places.js";
import type { Exit, Run } from "../run.js";
import { partsOf } from "../trials/gives.js";
import { groupEffects } from "../units/branch-effects.js";
import { branchesWith } from "../units/branches.js";
import { parameterInputs } from "../units/inputs.js";
import { annotate, type Metadata, type Outcome, type UnitState } from "../units/state.js";
import { exportNameOf, locationOf, nameOfFunction, nearestNamed, throwOutput } from "../units/structure.js";
import { stringOf } from "../values/make.js";
import { describe } from "../values/refs.js";
import { shapeOf } from "../values/shape.js";
import type { Fn, Site, Unknown, Val } from "../values/types.js";
import { gatedReads } from "./gated-reads.js";
import { exitsOnPurpose, fieldsTestedByReceivers, ignoresLostConnection, passesStatusOn } from "./handling.js";
import { fieldsReadOnlyWith, noticedFields } from "./noticed-fields.js";
import type { Sent } from "./requests.js";
import type { Watched } from "./response.js";
import { narrowTo, STATUSES, statusClasses, withImplied } from "./status-classes.js";
import { looksLikePath } from "./url.js";

/** How the function that owns a request ended. */
export interface Ending {
  readonly start: Path;
  readonly end: Path;
  readonly returns: readonly Exit[];
  readonly errors: readonly Exit[];
}

const TOO_MANY_OUTCOMES: Gap = {
  type: "unreadOutcome",
  conditions: [],
  consequence: "unknown",
  description: "It can end in more ways after the request than are listed.",
};

/** `ending` is absent when the function was not read to its end. */
export function clientStructures(run: Run, sent: Sent, ending: Ending | undefined): RawCodeStructure[] {
  const fn = sent.owner.fn as Fn;
  const focus = siteOf(fn);
  const branches = ending && clientBranches(run, sent, ending, focus);
  const named = nearestNamed(fn);
  const { request, watched, firstCall } = sent;
  const isTopLevel = fn.node.name === "module" && fn.node.start === 0;
  const site = isTopLevel && firstCall ? { ...focus, start: firstCall.start, end: firstCall.end } : focus;
  const isUsed = watched.isUsed && !dropsAnswer(sent, branches);
  const use = isUsed || !ending ? undefined : sent.wasReturned ? "returned" : "ignored";
  const retries = sent.repeats && watched.comparisons.size > 0;
  const returnsStatus = ending?.returns.some(({ value }) => partsOf(value).some((part) => tellsStatus(watched, part)));
  const isPassedOn = ending && !request.response.throws && (retries || returnsStatus || passesStatusOn(sent));
  const source = focus.module.lowered?.text.slice(focus.start, focus.end) ?? "";
  const catchesBadJson = watched.parsing === "guarded" || (watched.parsing !== undefined && source.includes(".catch("));
  const statusHelpers = helpersNaming(sent, focus);
  const noticesMissing = ending && !request.response.throws ? noticedFields(sent, catchesBadJson) : [];
  const readsOnlyWith = fieldsReadOnlyWith(watched);
  const readsOnlyWhen = gatedReads(watched);
  const testedByCallers = fieldsTestedByReceivers(sent);
  const reliedOn = ending ? fieldsOfSchemas(sent, pathsGoingOn(ending)) : [];
  // The hosts of two environments serve one API.
  const urlChoices = new Set(sent.targets.map(({ method, path }) => `${method} ${path}`)).size;
  const structures = sent.targets.map(({ method, ...target }): RawCodeStructure => {
    const metadata: Metadata = {
      http: {
        response: sent.name,
        ...((target.origin || sent.context.pack.needsHost) && { origin: target.origin ?? "?" }),
        ...(target.baseName && { baseName: target.baseName }),
        ...(target.hasOptionalBase && { optionalBase: true }),
        ...(target.helper && { urlHelper: target.helper }),
        ...(use && { responseUse: use }),
        ...((target.isPartUnread || target.mayDiffer || request.urlUnread) && { urlPartUnread: true }),
        ...(target.isPageRelative && !sent.context.pack.needsHost && { pageRelative: true }),
        ...(request.response.throws && { failureDelivery: "exception" }),
        ...(isPassedOn && { statusPassedOn: true }),
        ...(catchesBadJson && { catchesBadJson }),
        ...(noticesMissing.length > 0 && { noticesMissing }),
        ...(Object.keys(readsOnlyWith).length > 0 && { readsOnlyWith }),
        ...(readsOnlyWhen.length > 0 && { readsOnlyWhen }),
        ...(testedByCallers.length > 0 && { testedByCallers }),
        ...(reliedOn.length > 0 && { reliedOn }),
        ...(ignoresLostConnection(sent) && { ignoresLostConnection: true }),
        ...(wasTypeTested(watched.body, "array") && { checksForList: true }),
        ...(urlChoices > 1 && { urlChoices }),
        ...(isGeneric(sent.owner, target.path) && { inherited: true }),
        ...(statusHelpers.length > 0 && { statusHelpers: Object.fromEntries(statusHelpers) }),
        sends: sent.sends,
      },
    };
    annotate(metadata, request.metadata);
    const semantics = request.semantics ?? { name: "rest", method, path: target.path };
    return {
      kind: "client",
      location: locationOf(site, exportNameOf(named ?? fn)),
      identity: {
        name: (named && nameOfFunction(named)) ?? "anonymous",
        nameKind: named === fn ? "binding" : "label",
        exportPath: null,
        boundaryBinding: { transport: "http", semantics, recognition: sent.context.pack.name },
      },
      inputs: parameterInputs(fn),
      branches: branches ?? [],
      gaps: branches ? [] : [TOO_MANY_OUTCOMES],
      metadata,
    };
  });
  if (request.semantics) return structures;
  return [...structures, ...structures.slice(0, 1).flatMap((call) => operationStructures(call, sent))];
}

function pathsGoingOn({ start, end, returns, errors }: Ending): Path[] {
  const rejected = onAny(
    start,
    errors.map(({ path }) => path),
  );
  return [end, ...returns.map(({ path }) => path)].map((path) => extend(path, rejected, false));
}

/** The status itself, a response with it, or the answer of a function such as `isSignedOut`, for which every other status is a no. */
function tellsStatus({ status, comparisons, reads }: Watched, value: Val): boolean {
  const isForwarded = value.kind === "unknown" && value.reply?.status === status;
  return value === status || isForwarded || (value.kind === "test" && reads.length === 0 && comparisons.has(value.bdd));
}

/** A helper parses the answer and hides a lost connection, and the function that called it does nothing with the result. */
function dropsAnswer(sent: Sent, branches: readonly RawBranch[] | undefined): boolean {
  const { parsing, isKept, isStatusRead, comparisons } = sent.watched;
  if (!parsing || sent.through.length === 0 || !ignoresLostConnection(sent)) return false;
  if (isKept || isStatusRead || comparisons.size > 0) return false;
  return branches?.every(({ output, expectedInput }) => output.type === "void" && !expectedInput) === true;
}

/** An operation is listed beside the POST that carries it, as each pairs with a provider of its own kind. */
function operationStructures(call: RawCodeStructure, { posted, targets, context }: Sent): RawCodeStructure[] {
  const [{ method, origin } = { method: null }] = targets;
  return (method === "POST" ? posted.operations : []).map(({ semantics, document, unresolvedFragments, isWhole }) => {
    const fragments = { unresolvedFragments, fragmentSource: isWhole ? "document" : "unknown" };
    return {
      ...call,
      identity: { ...call.identity, boundaryBinding: { transport: "http", semantics, recognition: context.pack.name } },
      metadata: {
        ...(origin && { http: { origin } }),
        graphql: { document, ...(unresolvedFragments.length > 0 && fragments) },
      },
    };
  });
}

/** The statuses named where other calls may end up too, in a helper or a `catch`, each with that function. */
function helpersNaming({ watched: { comparisons }, request }: Sent, focus: Site): [status: number, helper: string][] {
  return [...comparisons.values()].flatMap(({ askers, holds, isInCatch }) => {
    const [helper] = askers;
    const isOwn = askers.some(({ frame, node }) => contains(focus, frame.module, node));
    if (!helper || (isOwn && !request.response.throws && !isInCatch)) return [];
    const usual = holds(0);
    const [status, another] = STATUSES.filter((each) => holds(each) !== usual);
    if (!status || another) return [];
    return [[status, `${helper.frame.module.file}::${nameOfFunction(nearestNamed(helper) ?? helper) ?? "anonymous"}`]];
  });
}

/** One branch for each way in which the function ends and each set of statuses that its tests tell apart, unless they are too many. */
function clientBranches(
  run: Run,
  sent: Sent,
  { start, end, returns, errors }: Ending,
  focus: Site,
): RawBranch[] | undefined {
  const { watched, path: sentOn, effectsBefore } = sent;
  const segment = { focus, base: start, sideSteps: 0 };
  const rejected = onAny(
    start,
    errors.map(({ path }) => path),
  );
  const outer = run.path;
  const fallsOff = (): Output => (exitsOnPurpose(sent, run.path) ? { type: "return", value: null } : { type: "void" });
  const ways = [
    ...throwsOf(run, errors),
    ...returns.map(({ path, value, site }) => ({
      path: extend(path, rejected, false),
      site,
      output: (): Output => ({ type: "return", value: shapeOf(run, value.kind === "promise" ? value.value : value) }),
    })),
    { path: extend(end, rejected, false), site: undefined, output: fallsOff },
  ];
  const classes = statusClasses(watched);
  const live = ways.flatMap((way) => {
    const afterSending = extend(way.path, onAny(way.path, [sentOn]), true);
    const parts = classes.map((tests) => narrowTo(afterSending, tests));
    return parts.filter(({ path }) => path !== DEAD).map((part) => ({ ...way, ...part }));
  });
  if (live.length > LIMITS.clientOutcomes) return undefined;
  const later = (run.unit as UnitState).effects.slice(effectsBefore);
  const effects = groupEffects(
    later.filter(({ site }) => contains(focus, site.module, site)).map((effect) => ({ ...effect, segment })),
  );
  const branches = live.flatMap((way) => {
    run.path = way.path;
    const site = way.site && contains(focus, way.site.module, way.site) ? way.site : undefined;
    const outcome: Outcome = { path: way.path, segment, output: way.output(), site };
    const expectedInput = readsOn(watched, way.path, run.unit?.addedFields);
    return branchesWith([outcome], effects, [segment]).map((branch) => ({
      ...branch,
      conditions: withImplied(branch.conditions, way.implied),
      ...(expectedInput && { expectedInput }),
    }));
  });
  run.path = outer;
  return branches.sort((a, b) => a.location.end - b.location.end);
}

/** A helper that words each failure may throw in dozens of places. Those that leave by one call with one class are one way. */
function throwsOf(run: Run, errors: readonly Exit[]): (Pick<Exit, "path" | "site"> & { output(): Output })[] {
  const seen = errors.filter(({ value }) => !isAnonymous(value));
  const kindOf = ({ value, site }: Exit): string => `${site?.start} ${describe(classOf(value) ?? value)}`;
  const groups = seen.length > LIMITS.errorsKeptApart ? groupBy(seen, kindOf) : seen.map((exit) => [exit]);
  return groups.map((alike) => {
    const { value, site } = alike[0] as Exit;
    const paths = alike.map(({ path }) => path);
    const output = (): Output => ({ ...throwOutput(run, value), ...(alike.length > 1 && { message: null }) });
    return { path: roughJoin(paths.reduce(lastShared), paths), site, output };
  });
}

function readsOn({ reads, body }: Watched, path: Path, added: ReadonlySet<string> | undefined): TypeShape | undefined {
  const members = new Set(
    reads.filter((read) => !read.member.called && meets(read.path.bdd, path.bdd)).map(({ member }) => member),
  );
  const holding = (fields: Unknown[], escaped?: boolean): TypeShape => {
    const items = fields.filter(({ key }) => key === undefined).map(shapeBelow);
    if (items.length > 0) return { type: "array", items: unionOf(escaped ? [...items, { type: "unknown" }] : items) };
    const properties = Object.fromEntries(fields.map((field) => [field.key, shapeBelow(field)]));
    return { type: "record", properties, ...(escaped && { spreads: [{ sourceText: "…" }] }) };
  };
  const shapeBelow = (holder: Unknown): TypeShape => {
    // The length of a list or a string is no field.
    const fields = [...members].filter(({ parent, key }) => parent === holder && key !== "length");
    const own = fields.length === 0 ? ({ type: "unknown" } as const) : holding(fields, holder.escaped);
    // Code that asks whether it has a list reads a field only where it has none.
    const mayBeList = holder.parent !== undefined && holder.parent !== body && wasTypeTested(holder.parent, "array");
    const isOptional =
      holder !== body &&
      (holder.fallback || holder.tested || added?.has(holder.key ?? "") || (mayBeList && holder.key));
    return isOptional ? { type: "union", variants: [own, { type: "undefined" }] } : own;
  };
  return members.size > 0 || body.escaped ? { type: "record", properties: { body: shapeBelow(body) } } : undefined;
}

/** A method that a base class has for every subclass, or that a factory makes for every URL or resource that it is given. */
function isGeneric({ fn, self, caller }: Frame, path: string | null): boolean {
  if (!fn || caller?.fn) return false;
  if (fn.owner) return self.kind === "object" && self.cls !== undefined && self.cls !== fn.owner;
  const isSegment = (arg: Val): boolean => path?.split("/").some((each) => each === stringOf(arg)) === true;
  return fn.frame.call?.args.some((arg) => looksLikePath(arg) || isSegment(arg)) === true;
}

import type { ResponseAccess } from "@suss/extractor";
import { raise } from "../interpret/errors.js";
import { branchOn } from "../interpret/flow.js";
import { promise } from "../interpret/promises.js";
import { libraryValue } from "../library/calls.js";
import { isCertainOn, type Path } from "../logic/path.js";
import type { Run } from "../run.js";
import { compare } from "../values/compare.js";
import { cell, literal, native, unknown } from "../values/make.js";
import { both } from "../values/tests.js";
import type { Fn, Test, Unknown, Val } from "../values/types.js";
import { offerBody } from "./raw-bodies.js";

/** A test of the status, and the functions that make it. */
interface Comparison {
  readonly test: Test;
  readonly askers: readonly Fn[];
  readonly isInCatch: boolean;
  holds(status: number): boolean;
}

/** The response to one request, and what the code does with it. */
export interface Watched {
  /** What the call gives. */
  readonly result: Val;
  readonly response: Unknown;
  readonly status: Unknown;
  readonly body: Unknown;
  readonly comparisons: Map<Test["bdd"], Comparison>;
  readonly reads: { readonly member: Unknown; readonly path: Path }[];
  /** Where the body is taken unparsed, as it is to be shown. */
  readonly textReads: Path[];
  isUsed: boolean;
  isStatusRead: boolean;
  isKept?: boolean;
  /** Set once the body is parsed by a call, which may fail. */
  parsing?: "guarded" | "unguarded";
}

export function watchResponse(run: Run, name: string, access: ResponseAccess): Watched {
  const part = (...accessChain: string[]): Unknown => unknown(run, () => ({ type: "dependency", name, accessChain }));
  const [response, status, body] = [part(), part("status"), part("body")];
  status.type = integerType;
  const seen: Omit<Watched, "result"> = {
    response,
    status,
    body,
    comparisons: new Map(),
    reads: [],
    textReads: [],
    isStatusRead: false,
    isUsed: access.throws === true || access.body === "itself",
  };
  const compared: Unknown["compared"] = (test, holds) => {
    const askers = [...(seen.comparisons.get(test.bdd)?.askers ?? []), ...(run.frame.fn ? [run.frame.fn] : [])];
    seen.comparisons.set(test.bdd, { test, holds, askers, isInCatch: run.frame.caught !== undefined });
  };
  let askedHeadersOn: Path | undefined;
  const noteRead: Unknown["watch"] = (member) => {
    seen.reads.push({ member, path: run.path });
    // A helper that opens only the bodies which a header marks, as encrypted ones, says nothing of this route's.
    const isMarked = askedHeadersOn && !run.frame.inFocus && member.parent === body;
    if (isMarked && !isCertainOn(askedHeadersOn as Path, run.path)) member.tested = true;
  };
  const noteUse: Unknown["watch"] = ({ key = "", parent }) => {
    seen.isUsed ||= parent === response && key !== "headers";
    if (key === "headers" && !run.frame.inFocus) askedHeadersOn ??= run.path;
    seen.isStatusRead ||= /status|reason|redirect|_error$|^(code_type|message|msg)$/i.test(key);
    if (/^(text|content)$/.test(key)) seen.textReads.push(run.path);
  };
  status.compared = compared;
  body.watch = noteRead;
  Object.assign(response, { present: true, central: true, fields: new Map(), watch: noteUse });
  const readStatus = (value: Val): Val => {
    seen.isStatusRead = true;
    return value;
  };
  const isSuccess = (): Test =>
    both(compare(run, "gte", status, literal(200)), compare(run, "lte", status, literal(299)));
  const settle = (value: () => Val): Val => (access.async ? promise(run, value) : value());

  const expose = (names: readonly string[] | undefined, value: () => Val, isAsync = false): void => {
    for (const each of names ?? []) {
      const use = (): Val => {
        seen.isUsed = true;
        return isAsync && each.endsWith("()") ? settle(value) : value();
      };
      response.fields?.set(each.replace("()", ""), {
        ...cell(run, native(run, each, use)),
        getter: !each.endsWith("()"),
      });
    }
  };
  const fail = (): Val => {
    const error = libraryValue(run, `${access.error?.class ?? "global.Error"}()`);
    const held = [
      [access.error?.response, response] as const,
      ...(access.error?.status ?? []).map((field) => [field, status] as const),
    ];
    const fields = new Map(held.flatMap(([field, value]) => (field ? [[field, cell(run, value)] as const] : [])));
    // Outside the search for requests, it is the failure of a call like any other.
    const anonymous = run.unit?.closures === undefined;
    return raise(
      run,
      Object.assign(error, { present: true, anonymous, fields, madeBy: { name: "", args: [], constructs: true } }),
    );
  };
  const parse = (): Val => {
    if (access.body.includes("json()")) seen.parsing = run.guarded > 0 ? "guarded" : "unguarded";
    return body;
  };
  if (access.body.includes("json()")) offerBody(response, parse);
  expose(access.status, () => readStatus(status));
  expose(access.statusText, () => readStatus({ ...part("status"), numeric: status }));
  expose(access.success, isSuccess);
  const truth = (): Test => {
    seen.isUsed = true;
    return isSuccess();
  };
  if (access.truthy) response.truth = truth;
  expose(access.body === "itself" ? [] : access.body, parse, true);
  expose(access.raisers, () => branchOn(run, compare(run, "gte", status, literal(400)), fail, () => response));
  expose(["clone()"], () => response);

  const given = access.body === "itself" ? body : response;
  const throws = access.throws && run.unit?.closures !== undefined;
  return Object.assign(seen, {
    result: settle(() => (throws ? branchOn(run, isSuccess(), () => given, fail) : given)),
  });
}

function integerType(): Val {
  return { kind: "type", form: "integer", args: () => [] };
}

// Which calls are followed in depth: those that hold the request, the response or a router.
import type { Run } from "../run.js";
import type { Args, Fn, Val } from "../values/types.js";

const LOGS = /^_?log(_(?!(in|out)\b|(in|out)_)|(?!(In|Out)([A-Z]|$))[A-Z]|$)/;

export function isCentral(run: Run, fn: Fn, call: Args): boolean {
  const { frame, unit } = run;
  if (!frame.fn && frame.depth === 0 && unit) return true;
  const interest = unit?.follows?.(fn, call);
  if (interest && interest !== "near") return interest === "wrapper";
  if (fn.frame.fn && fn.frame.sideDepth === 0 && fn.origin.isUnit === (unit !== undefined)) return true;
  if (!unit && (run.setUp.mayRegister(fn) || run.setUp.wiresObjects(fn) || run.setUp.gathersRouters(fn))) return true;
  if (logsTheRequest(run, fn, call)) return false;
  const { receiver } = call;
  const mayBuildRequest = interest && receiver?.kind === "object" && receiver.cls && receiver.origin.isUnit;
  if (receiver && matters(run, receiver, mayBuildRequest ? 1 : 0)) return true;
  if (frame.sideDepth === 0 && (fn.handedOver || (unit?.returnsResponse && frame.returnsCall))) return true;
  for (const arg of call.args) if (matters(run, arg, 1)) return true;
  if (call.keywords) for (const arg of call.keywords.values()) if (matters(run, arg, 1)) return true;
  return false;
}

/** A helper such as `log_error(request, error)` holds the request only to describe it. */
function logsTheRequest(run: Run, { node }: Fn, { receiver, args, keywords }: Args): boolean {
  const request = run.unit?.roles.get("request");
  if (!request || !LOGS.test(node.name ?? "")) return false;
  const given = [...args, ...(keywords?.values() ?? []), ...(receiver ? [receiver] : [])];
  // One that is also given a store writes an audit trail, which is worth reading whole.
  const isOfLibrary = (value: Val): boolean =>
    value.kind === "unknown" && value.access !== undefined && run.library.mayDescribe(value.access) && !value.anonymous;
  return given.every((value) => value === request || !(matters(run, value, 1) || isOfLibrary(value)));
}

function matters(run: Run, value: Val, depth: number): boolean {
  switch (value.kind) {
    case "unknown":
    case "native":
      if (run.frame.inFocus && run.unit?.matters?.(value)) return true;
      // A router matters at set-up alone.
      return value.central === true && value.origin.isUnit === (run.unit !== undefined);
    case "object":
      if (value.central || (value.base && matters(run, value.base, 0))) return true;
      if (depth === 0 || value.fields.size >= 20) return false;
      for (const field of value.fields.values()) if (matters(run, field.value, 0)) return true;
      return false;
    case "literal":
    case "text":
      return run.frame.sideDepth === 0 && run.unit?.matters?.(value) === true;
    case "function":
      return (
        depth > 0 &&
        run.unit !== undefined &&
        value.origin.isUnit &&
        value.frame.sideDepth === 0 &&
        value.frame.inFocus &&
        run.frame.sideDepth === 0
      );
    default:
      return false;
  }
}

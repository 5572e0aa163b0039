import type { Semantics } from "@suss/behavioral-ir";

/** What a boundary with no key would need to have one. */
export function whyNoKey({ name }: Semantics): string {
  switch (name) {
    case "function-call":
      return "a function-call boundary needs package and exportPath, or exportName and a module that suss.json lists";
    case "message-bus":
      return "a message-bus boundary needs a channel";
    case "unit-invocation":
      return "a unit-invocation boundary needs an instanceName";
    case "storage":
      return "a store is listed under the results of the boundary that uses it, as `- writes: <store>`";
    default:
      return `a ${name} boundary needs a method and a path`;
  }
}

// https://docs.python.org/3/library/os.html#os.environ
import { type Call, definePack, type PackContext, type Value } from "@suss/extractor";
import { patternRows } from "./patterns.js";

export default definePack({
  name: "python",
  language: "python",
  sites: { pattern: /\b(environ(\[|\.get\()|getenv\()/, deployed: true },
  rows: [
    { type: "environment", on: "<environment>" },
    { type: "call", on: "decouple.config", run: readVariable("1|default") },
    { type: "call", on: "environs.Env(){,.str,.int,.bool,.float,.list,.url}", run: readVariable("1|default") },
    { type: "call", on: "starlette.config.Config()", run: readVariable("2|default") },
    { type: "call", on: "{threading.Thread,multiprocessing.Process}", run: runAside("1|target", "3|args") },
    { type: "call", on: "threading.Timer", run: runAside("1|function", "2|args") },
    ...patternRows,
  ],
});

/** These also read a file of settings, so a variable with no default may still be missing from the environment. */
function readVariable(fallback: string): (call: Call, context: PackContext) => Value | undefined {
  return (call, context) => {
    const name = context.pick(call, "0|key|option|name");
    return name && context.environment(name, context.pick(call, fallback) ?? context.unknown());
  };
}

/** What a thread does counts for the unit that starts it. What it raises reaches nobody. */
function runAside(target: string, given: string): (call: Call, context: PackContext) => Value | undefined {
  return (call, context) => {
    const fn = context.pick(call, target);
    if (!context.inUnit || !fn) return undefined;
    const args = context.items(context.pick(call, given));
    const run = (): Value =>
      context.intercept(
        () => context.call(fn, { args: args ?? [], open: !args }),
        () => undefined,
      );
    context.branch(context.undecided("the thread runs"), run);
    return context.unknown();
  };
}

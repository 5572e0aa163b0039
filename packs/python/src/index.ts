// https://docs.python.org/3/library/os.html#os.environ
import { type Call, definePack, type PackContext, type Value } from "@suss/extractor";

export default definePack({
  name: "python",
  language: "python",
  rows: [
    { type: "environment", on: "<environment>" },
    { type: "call", on: "decouple.config", run: readVariable("1|default") },
    { type: "call", on: "environs.Env(){,.str,.int,.bool,.float,.list,.url}", run: readVariable("1|default") },
    { type: "call", on: "starlette.config.Config()", run: readVariable("2|default") },
  ],
});

/** These also read a file of settings, so a variable with no default may still be missing from the environment. */
function readVariable(fallback: string): (call: Call, context: PackContext) => Value | undefined {
  return (call, context) => {
    const name = context.pick(call, "0|key|option|name");
    return name && context.environment(name, context.pick(call, fallback) ?? context.unknown());
  };
}

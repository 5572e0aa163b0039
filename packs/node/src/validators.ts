// Libraries that read variables by name and refuse to start without them.
import type { Call, PackContext, Row, Value } from "@suss/extractor";

export const VALIDATOR_ROWS: Row[] = [
  { type: "call", on: "envalid.cleanEnv", run: cleanEnv },
  { type: "call", on: "env-var.get()**.as*", run: readVariable },
];

function cleanEnv({ args: [source, specs, settings] }: Call, context: PackContext): Value | undefined {
  const entries = context.entries(specs);
  if (!entries || !context.is(source, "global.process.env")) return undefined;
  const fields = entries.map(([name, spec]): [string, Value] => {
    const made = context.madeBy(spec);
    const [options] = made?.args ?? [];
    const keys = options ? context.entries(options)?.map(([key]) => key) : [];
    // `devDefault` does not count, as it holds only outside production. A reporter decides for itself what is fatal.
    const isRequired =
      made &&
      keys &&
      !keys.includes("default") &&
      !(options && context.isOpen(options)) &&
      !context.field(settings, "reporter");
    const fallback = context.field(options, "default") ?? context.unknown();
    return [name, context.environment(context.literal(name), isRequired ? undefined : fallback)];
  });
  return context.record(fields, true);
}

/** A variable is optional here unless its chain has `required()` and no `default()`. */
function readVariable({ receiver }: Call, context: PackContext): Value | undefined {
  const steps: Call[] = [];
  for (let step = context.madeBy(receiver); step; step = context.madeBy(step.receiver)) steps.push(step);
  const name = steps.at(-1)?.args[0];
  const isRequired = steps.some(
    ({ name, args: [when] }) => name === "required" && (!when || context.truth(when) === true),
  );
  const fallback = steps.find(({ name }) => name === "default")?.args[0];
  if (!name || steps.some((step) => /^as[A-Z]/.test(step.name))) return undefined;
  return context.environment(name, fallback ?? (isRequired ? undefined : context.unknown()));
}

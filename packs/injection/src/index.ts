// Containers that construct classes. A token is taken to mean one thing, whichever container it is bound in.
import { type Call, definePack, linesOfCall, type PackContext, type Value } from "@suss/extractor";
import { bind, injected, resolve, resolveShared } from "./container.js";

const TSYRINGE = "tsyringe.container{,.createChildContainer()}";
const INVERSIFY = "inversify.Container()";
const AWILIX = "awilix.createContainer(){,.createScope()}";
const PROVIDERS: Readonly<Record<string, string>> = {
  to: "useClass",
  toConstantValue: "useValue",
  registerSingleton: "useClass",
  registerInstance: "useValue",
  set: "useValue",
  asClass: "useClass",
  asFunction: "useFunction",
  asValue: "useValue",
};

export default definePack({
  name: "injection",
  language: "typescript",
  modules: ["tsyringe", "inversify", "awilix"],
  rows: [
    {
      type: "call",
      on: `{${TSYRINGE}.resolve,typedi.Container.get,${INVERSIFY}.get,${AWILIX}.resolve}`,
      run: ({ args: [token] }, context) => token && (resolveShared(token, context) ?? stated(context)),
    },
    { type: "read", on: `${AWILIX}.cradle.*`, run: (_, name, context) => resolve(context.literal(name), context) },
    { type: "call", on: "{tsyringe.inject,typedi.Inject,inversify.inject}", run: injected },

    { type: "call", on: `{${TSYRINGE},${AWILIX}}.register`, run: register },
    {
      type: "call",
      on: `{${TSYRINGE}.{registerSingleton,registerInstance},typedi.Container.set}`,
      run({ name, receiver, args: [token, value] }, context) {
        if (token && value) bind(token, provider(name, value, context), context);
        return receiver;
      },
    },
    { type: "returns", on: `${INVERSIFY}.bind`, kind: "binding" },
    {
      type: "call",
      on: "<binding>.{to,toConstantValue}",
      run({ name, receiver, args: [value] }, context) {
        const token = context.madeBy(receiver)?.args[0];
        if (token && value) bind(token, provider(name, value, context), context);
        return undefined;
      },
    },
  ],
});

/** In `container.get<Orders>(token)`, the class says what a token stands for whose binding was not read. */
function stated(context: PackContext): Value | undefined {
  const { file } = context.place;
  const [line = ""] = linesOfCall(context);
  const [name, another] = Array.from(line.matchAll(/\.(?:get|resolve)<(\w+)>\(/g), ([, each]) => each);
  const cls = name && !another ? context.variable(context.module(file), name) : undefined;
  return cls?.kind === "class" ? resolveShared(cls, context) : undefined;
}

function register({ receiver, args: [first, second] }: Call, context: PackContext): Value | undefined {
  const named = context.entries(first)?.map(([name, given]) => [context.literal(name), given] as const);
  for (const [token, given] of first && second ? [[first, second] as const] : (named ?? []))
    bind(token, given.kind === "class" ? provider("to", given, context) : resolver(given, context), context);
  return receiver;
}

/** Looks through the settings in `asClass(Orders).singleton()`. */
function resolver(given: Value, context: PackContext): Value {
  const { name = "", args: [value] = [], receiver } = context.madeBy(given) ?? {};
  if (name in PROVIDERS && value) return provider(name, value, context);
  return receiver && context.madeBy(receiver) ? resolver(receiver, context) : given;
}

function provider(method: string, value: Value, context: PackContext): Value {
  return context.record([[PROVIDERS[method] ?? "", value]]);
}

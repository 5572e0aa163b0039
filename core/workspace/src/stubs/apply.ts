// Stubs take effect as a pack, so the evaluator needs to know nothing about them.
import type { Call, PackContext, PatternPack, Row, Value } from "@suss/extractor";
import type { LanguageAdapter } from "@suss/syntax";
import { packagesWrapping, type Stub, SYSTEMS } from "./load.js";

type Statement = Stub["statements"][number];
type PerformsCall = Extract<Statement, { kind: "performs-call" }>;

export function withStubs(
  stubs: readonly Stub[],
  packs: readonly PatternPack[],
  adapter: LanguageAdapter,
): { packs: readonly PatternPack[]; adapter: LanguageAdapter } {
  if (stubs.length === 0) return { packs, adapter };
  const calls = stubs.flatMap((stub) =>
    stub.statements.flatMap((each) => (each.kind === "performs-call" && each.system ? { ...each, stub } : [])),
  );
  const senders = calls
    .filter(({ system }) => SYSTEMS[system]?.messageBus)
    .map((call) => call.export.replace(/^.*\W/, ""));
  const own: PatternPack = {
    name: "stubs",
    language: adapter.language,
    client: true,
    modules: calls.filter(({ system }) => SYSTEMS[system]?.response).map(({ stub }) => stub.package),
    ...(senders.length > 0 && { sites: { pattern: new RegExp(`\\b(?:${senders.join("|")})\\s*\\(`) } }),
    rows: stubs.flatMap((stub) => stub.statements.flatMap((statement) => rowsOf(statement, rootOf(stub)))),
  };
  const widened = packs.map((pack) =>
    pack.modules ? { ...pack, modules: [...pack.modules, ...packagesWrapping(stubs, pack.modules)] } : pack,
  );
  const resolve: LanguageAdapter["resolve"] = (specifier, fromFile) => {
    const found = adapter.resolve(specifier, fromFile);
    if (!("library" in found)) return found;
    const stub = stubs.find(
      (each) => found.library.startsWith(each.package) && /^([./]|$)/.test(found.library.slice(each.package.length)),
    );
    return stub ? { library: rootOf(stub) + found.library.slice(stub.package.length) } : found;
  };
  return { packs: [own, ...widened], adapter: { ...adapter, resolve } };
}

/** The access path that a package's exports are reached under. */
function rootOf(stub: Stub): string {
  return stub.statements.find((each) => each.kind === "re-exports")?.of || stub.package;
}

function rowsOf(statement: Statement, root: string): Row[] {
  const pathOf = (owner: string, member: string): string => (member === "default" ? owner : `${owner}.${member}`);
  const dotted = (constant: string): string => constant.replace(/^::/, "").replaceAll("::", ".");
  switch (statement.kind) {
    case "re-exports":
      return [];
    case "composes-decorator":
      return [
        {
          type: "alias",
          on: pathOf(root, statement.export),
          to: pathOf(statement.composes.module, statement.composes.name),
        },
      ];
    case "extends-base":
      return statement.extends
        ? [{ type: "alias", on: `{,${root}.}${dotted(statement.class)}`, to: dotted(statement.extends) }]
        : [];
    case "performs-call":
      return statement.system
        ? [
            {
              type: "call",
              on: pathOf(root, statement.export),
              run: (call, context) => perform(statement, call, context),
            },
          ]
        : [];
  }
}

function perform({ system, spec }: PerformsCall, call: Call, context: PackContext): Value | undefined {
  const [subject, body, bus, method] = [spec.subject, spec.body, spec.bus, spec.method].map((source) => {
    if (typeof source !== "object") return source === undefined ? undefined : context.literal(source);
    return context.pick(call, [source.at, source.field ?? []].flat().join("."));
  });
  const { messageBus = system, defaultBus, response } = SYSTEMS[system] ?? {};
  if (response) return subject && context.request({ url: subject, method, body, response });
  const name = context.resourceName(subject);
  const onBus = defaultBus && (bus ? (context.resourceName(bus) ?? "{}") : defaultBus);
  const channel = name && onBus ? `${onBus}#${name}` : name;
  context.effect(
    { transport: messageBus, semantics: { name: "message-bus", messageBus, channel } },
    { class: "message-send", body: body && context.shape(body) },
  );
  return context.unknown();
}

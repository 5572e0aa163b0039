import type { Value } from "@suss/extractor";
import { inflect, names, type Options } from "../calls.js";
import type { Mapper, Resource } from "./mapper.js";
import { addRoute } from "./match.js";

const OWN_OPTIONS = ["as", "controller", "path", "only", "except", "param", "concerns"];

const ACTIONS = [
  ["index", "collection", "GET"],
  ["create", "collection", "POST"],
  ["new", "new", "GET"],
  ["edit", "member", "GET"],
  ["show", "member", "GET"],
  ["update", "member", "PATCH"],
  ["update", "member", "PUT"],
  ["destroy", "member", "DELETE"],
] as const;

export interface Declaration {
  readonly name: string;
  readonly isSingular: boolean;
  readonly options: Options;
  readonly block: Value | undefined;
}

/** What `resources` and `resource` do for one name. */
export function drawResource(mapper: Mapper, declaration: Declaration): void {
  const given = [...declaration.options];
  const shallow = new Map(given.filter(([key]) => key === "shallow"));
  const scopeOptions = new Map(given.filter(([key]) => !OWN_OPTIONS.includes(key)));
  const draw = (): void => mapper.scoped(scopeOptions, () => drawInScope(mapper, declaration));
  mapper.scoped(shallow, () => (mapper.inResource ? mapper.on("nested", draw) : draw()));
}

function drawInScope(mapper: Mapper, declaration: Declaration): void {
  const { context, scope } = mapper;
  const { name, isSingular, options, block } = declaration;
  const resource = describe(mapper, declaration);
  const controller =
    options.get("controller") ?? context.literal(isSingular ? inflect(context, name, "pluralize") : name);
  const changes = {
    level: isSingular ? ("resource" as const) : ("resources" as const),
    resource,
    shallowDepth: scope.shallowDepth + Number(resource.isShallow),
    inherited: new Map([...scope.inherited, ["controller", controller]]),
  };
  const actions = actionsOf(mapper, options.has("only") || options.has("except") ? options : scope.inherited);

  mapper.within(changes, () => {
    mapper.runBlock(block);
    mapper.concerns([options.get("concerns") ?? scope.inherited.get("concerns")], new Map());
    for (const [action, level, method] of ACTIONS) {
      if (!actions.includes(action) || (isSingular && action === "index")) continue;
      const path = action === "edit" ? (scope.pathNames.get(action) ?? action) : "";
      mapper.on(level, () => addRoute(mapper, { path, action, methods: [method], options: new Map() }));
    }
  });
}

function describe(mapper: Mapper, { name, isSingular, options }: Declaration): Resource {
  const path = mapper.text(options.get("path")) ?? name;
  const param = mapper.text(options.get("param")) ?? "id";
  const called = mapper.text(options.get("as")) ?? name;
  const singular = isSingular ? called : inflect(mapper.context, called, "singularize");
  return {
    collection: path,
    member: isSingular ? path : `${path}/:${param}`,
    nested: isSingular ? path : `${path}/:${singular}_${param}`,
    collectionName: singular === called && !isSingular ? `${called}_index` : called,
    memberName: singular,
    isShallow: mapper.isShallow,
    isSingular,
  };
}

function actionsOf({ context, application }: Mapper, options: Options): string[] {
  const all = ACTIONS.map(([action]) => action);
  const usual = application.apiOnly ? all.filter((action) => action !== "new" && action !== "edit") : all;
  const only = options.get("only");
  const except = names(context, options.get("except"));
  return (context.isNothing(only) ? usual : names(context, only)).filter((action) => !except.includes(action));
}

// https://www.rubydoc.info/github/heartcombo/devise/main/ActionDispatch/Routing/Mapper#devise_for-instance_method
import type { Call, PackContext, Step } from "@suss/extractor";
import { inflect, names, type Options, withOptions } from "../calls.js";
import type { Mapper } from "./mapper.js";
import { addRoute } from "./match.js";
import { joinPaths } from "./paths.js";

/** For each of Devise's controllers: the module that the model needs, and its routes as `METHODS path action`. */
const CONTROLLERS: Record<string, readonly [module: string, ...routes: string[]]> = {
  sessions: ["database_authenticatable", "GET sign_in new", "POST sign_in create", "SIGN_OUT sign_out destroy"],
  passwords: [
    "recoverable",
    "GET password/new new",
    "GET password/edit edit",
    "PATCH,PUT password update",
    "POST password create",
  ],
  registrations: [
    "registerable",
    "GET registration/cancel cancel",
    "GET registration/sign_up new",
    "GET registration/edit edit",
    "PATCH,PUT registration update",
    "DELETE registration destroy",
    "POST registration create",
  ],
  confirmations: ["confirmable", "GET confirmation/new new", "GET confirmation show", "POST confirmation create"],
  unlocks: ["lockable", "GET unlock/new new", "GET unlock show", "POST unlock create"],
};

const UNREAD_ACTION: Step = {
  name: "devise",
  run(unit) {
    unit.gap("Devise's own controller answers, and is not read.");
    unit.respond({ status: unit.unknown() });
    return undefined;
  },
};

export function drawDevise(mapper: Mapper, call: Call): void {
  const { args, options } = withOptions(call, mapper.context);
  for (const name of names(mapper.context, ...args)) {
    const prefix = mapper.text(options.get("path")) ?? name;
    // Other gems add routes here, such as those of OmniAuth and of invitations.
    mapper.unread(prefix);
    const modules = modulesOf(mapper, mapper.text(options.get("class_name")) ?? name);
    for (const [controller, [module, ...routes]] of Object.entries(CONTROLLERS))
      if (modules.includes(module) && isDrawn(controller, options, mapper.context))
        for (const route of routes) draw(mapper, controller, route, prefix, options);
  }
}

function draw(mapper: Mapper, controller: string, route: string, prefix: string, options: Options): void {
  const { context } = mapper;
  const [verbs = "", written = "", action] = route.split(" ");
  const renamed = (word: string): string =>
    mapper.text(context.field(options.get("path_names"), word)) ?? (word === "registration" ? "" : word);
  const path = joinPaths(prefix, ...written.split("/").map(renamed));
  const methods = verbs === "SIGN_OUT" ? signOutMethods(mapper, options) : verbs.split(",");
  const own = mapper.text(context.field(options.get("controllers"), controller));
  const module = mapper.text(options.get("module"));
  const target = own ?? (module && `${module}/${controller}`);
  const to = new Map([["to", context.literal(`${target ?? `devise/${controller}`}#${action}`)]]);
  addRoute(mapper, { path, action, methods, options: to, step: target ? undefined : UNREAD_ACTION });
}

function isDrawn(controller: string, options: Options, context: PackContext): boolean {
  const lists = (key: string): boolean =>
    names(context, options.get(key)).some((name) => name === "all" || controller === name || controller === `${name}s`);
  return !lists("skip") && (!options.has("only") || lists("only"));
}

function modulesOf({ context, application }: Mapper, name: string): string[] {
  const model = inflect(context, inflect(context, name, "underscore"), "singularize");
  const source = withoutComments(context.readText(`${application.root}app/models/${model}.rb`));
  const modules = Array.from(source.matchAll(/:(\w+able)\b/g), ([, module = ""]) => module);
  // Any way to sign in by a form has sessions.
  return modules.some((module) => module.endsWith("_authenticatable"))
    ? [...modules, "database_authenticatable"]
    : modules;
}

function signOutMethods({ context, application }: Mapper, options: Options): string[] {
  const settings = withoutComments(context.readText(`${application.root}config/initializers/devise.rb`));
  const configured = /\.sign_out_via\s*=(.*)/.exec(settings)?.[1]?.match(/\b(get|post|delete)\b/g) ?? ["delete"];
  const given = names(context, options.get("sign_out_via"));
  return (given.length > 0 ? given : configured).map((method) => method.toUpperCase());
}

function withoutComments(source = ""): string {
  return source.replace(/^\s*#.*/gm, "");
}

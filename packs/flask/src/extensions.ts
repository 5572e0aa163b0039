// Flask-RESTful, Flask-Login and Flask-JWT-Extended.
import type { Call, PackContext, Row, Value } from "@suss/extractor";
import { abort } from "./responses.js";
import { addClassView } from "./routing.js";

/** For each run, the login managers that send visitors to a page. */
const redirecting = new WeakSet<Value>();

export const extensionRows: Row[] = [
  { type: "call", on: "flask_restful.Api", run: createApi },
  {
    type: "call",
    on: "<api>.init_app",
    run: ({ receiver, args }, context) => receiver && attach(receiver, args[0], context),
  },
  { type: "call", on: "<api>.add_resource", run: addResource },
  {
    type: "write",
    on: "flask_login.LoginManager().login_view",
    run: (_manager, _name, _view, context) => void redirecting.add(context.global("str")),
  },
  {
    type: "call",
    on: "flask_login.{login_required,fresh_login_required}",
    run: ({ args: [view] }, context) =>
      view &&
      guarded(view, "login_required", "nobody is logged in", context, () =>
        redirecting.has(context.global("str"))
          ? context.response({ status: 302 })
          : abort({ args: [context.literal(401)] }, context),
      ),
  },
  { type: "call", on: "flask_jwt_extended.jwt_required", run: jwtRequired },
];

function createApi(call: Call, context: PackContext): Value {
  const api = context.kind("api");
  context.set(api, "router", context.router({ prefix: context.pick(call, "1|prefix") }));
  return attach(api, context.pick(call, "0|app"), context);
}

function attach(api: Value, app: Value | undefined, context: PackContext): Value {
  if (app && context.isRouter(app)) context.mount(app, context.get(api, "router"));
  return api;
}

function addResource({ receiver, args: [cls, ...paths], keywords }: Call, context: PackContext): Value | undefined {
  if (!receiver || !cls) return undefined;
  const construction = {
    args: context.items(keywords?.get("resource_class_args")) ?? [],
    keywords: new Map(context.entries(keywords?.get("resource_class_kwargs"))),
  };
  for (const path of paths) addClassView(context.get(receiver, "router"), path, cls, construction, context);
  return context.literal(null);
}

function jwtRequired(call: Call, context: PackContext): Value {
  const guard = (view: Value): Value =>
    guarded(view, "jwt_required", "the token is missing or has expired", context, () =>
      context.response({ status: 401 }),
    );
  if (call.args[0]?.kind === "function") return guard(call.args[0]);
  const isOptional = context.truth(context.pick(call, "0|optional")) === true;
  return context.native("jwt_required", ({ args: [view] }) => (view && !isOptional ? guard(view) : view));
}

function guarded(
  view: Value,
  name: string,
  failure: string,
  context: PackContext,
  refuse: () => Value | undefined,
): Value {
  const wrapper = context.native(name, ({ args, keywords }) =>
    context.branch(context.undecided(failure), refuse, () => context.call(view, { args, keywords })),
  );
  context.set(wrapper, "__wrapped__", view);
  return wrapper;
}

// Flask-Login, Flask-HTTPAuth and Flask-JWT-Extended.
import type { Call, PackContext, Row, Value } from "@suss/extractor";
import { abort } from "./responses.js";

/** For each run, the login managers that send visitors to a page. */
const redirecting = new WeakSet<Value>();

export const loginRows: Row[] = [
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
  {
    type: "call",
    on: "flask_jwt_extended.jwt_required",
    run: refusing("the token is missing or has expired"),
  },
  {
    type: "call",
    on: "flask_httpauth.*().login_required",
    run: refusing("the credentials are missing or wrong"),
  },
];

/** A decorator, with or without options, that answers 401. */
function refusing(failure: string): (call: Call, context: PackContext) => Value {
  return (call, context) => {
    const guard = (view: Value): Value =>
      guarded(view, call.name, failure, context, () => context.response({ status: 401 }));
    const [first] = call.args;
    if (first?.kind === "function" || first?.kind === "native") return guard(first);
    const isOptional = context.primitive(context.pick(call, "0|optional")) === true;
    return context.native(call.name, ({ args: [view] }) => (view && !isOptional ? guard(view) : view));
  };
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

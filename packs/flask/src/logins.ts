// Flask-Login, Flask-HTTPAuth and Flask-JWT-Extended.
import type { Row, Value } from "@suss/extractor";
import { guarded, refusing } from "./guards.js";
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

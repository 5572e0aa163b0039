// Flask-Login, Flask-HTTPAuth and Flask-JWT-Extended.
import type { Call, PackContext, Row, Value } from "@suss/extractor";
import { guarded, refusing } from "./guards.js";
import { abort, send } from "./responses.js";

const BAD_TOKEN = "the token is missing or has expired";
const NO_TOKEN = "flask_jwt_extended.exceptions.NoAuthorizationError";

/** How each run's login manager turns a visitor away, where that is not with a 401. */
const refusals = new WeakMap<Value, { redirects?: boolean; handler?: Value }>();

export const loginRows: Row[] = [
  {
    type: "write",
    on: "flask_login.LoginManager().login_view",
    run: (_manager, _name, _view, context) => void Object.assign(refusalOf(context), { redirects: true }),
  },
  {
    type: "call",
    on: "flask_login.LoginManager().unauthorized_handler",
    run: ({ args: [handler] }, context) => Object.assign(refusalOf(context), { handler }).handler,
  },
  { type: "call", on: "flask_login.LoginManager", run: (_, context) => void refusalOf(context) },
  {
    type: "call",
    on: "{flask_login.LoginManager(),**.login_manager}.unauthorized",
    // A project may have a login manager of its own.
    run: (_, context) => (refusals.has(context.global("str")) ? turnAway(context) : undefined),
  },
  {
    type: "call",
    on: "flask_login.{login_required,fresh_login_required}",
    run: ({ args: [view] }, context) =>
      view && guarded(view, "login_required", "nobody is logged in", context, () => turnAway(context)),
  },
  {
    type: "call",
    on: "flask_jwt_extended.jwt_required",
    run: refusing(BAD_TOKEN),
  },
  { type: "extends", on: NO_TOKEN, base: "builtins.Exception" },
  { type: "call", on: "flask_jwt_extended.verify_jwt_in_request", run: verifyToken },
  { type: "call", on: "flask_jwt_extended.{JWTManager,JWTManager().init_app}", run: answerTokenErrors },
  {
    type: "call",
    on: "flask_httpauth.*().login_required",
    run: refusing("the credentials are missing or wrong"),
  },
];

function refusalOf(context: PackContext): { redirects?: boolean; handler?: Value } {
  const run = context.global("str");
  const refusal = refusals.get(run) ?? {};
  refusals.set(run, refusal);
  return refusal;
}

function turnAway(context: PackContext): Value | undefined {
  const { redirects, handler } = refusalOf(context);
  if (handler) return context.call(handler, { args: [] });
  return redirects ? context.response({ status: 302 }) : abort({ args: [context.literal(401)] }, context);
}

function verifyToken(call: Call, context: PackContext): Value | undefined {
  if (context.primitive(context.pick(call, "0|optional")) === true) return undefined;
  const refuse = (): Value => context.raise(context.error(NO_TOKEN, { status: 401 }));
  return context.branch(context.undecided(BAD_TOKEN), refuse, () => context.unknown());
}

/** The manager registers its own error handler, which is closer than one for every `Exception`. */
function answerTokenErrors(call: Call, context: PackContext): undefined {
  const app = context.pick(call, "0|app");
  const run = (running: PackContext): Value => send(running.response({ status: 401 }), running);
  if (app) context.use(app, { catches: [context.library(NO_TOKEN)], run });
}

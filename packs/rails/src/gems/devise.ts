import type { PackContext, Row, Value } from "@suss/extractor";
import { hook, inflect, projectClass } from "../calls.js";
import { CONTROLLER } from "../controllers/declarations.js";
import { endpointOf, gemControllers } from "../controllers/dispatch.js";
import { refuseUnless } from "../controllers/guards.js";

/** Who is signed in, by request and then by scope. */
const signedIn = new WeakMap<Value, Map<string, Value>>();

export const deviseRows: Row[] = [
  {
    type: "read",
    on: "Devise.{Sessions,Registrations,Passwords,Confirmations,Unlocks,OmniauthCallbacks,Invitations}Controller",
    run: (_object, _name, context) => standIn(context),
  },
  hook(`${CONTROLLER}().devise_controller?`, ({ receiver }, context) => {
    const cls = context.classOf(receiver);
    return cls && context.literal(context.ancestors(cls).some((ancestor) => gemControllers.has(ancestor)));
  }),
  hook(`${CONTROLLER}().{current_*,*_signed_in?,authenticate_*!}`, ({ name }, context) => {
    const [, current, asked, required] = /^current_(\w+)$|^(\w+)_signed_in\?$|^authenticate_(\w+)!$/.exec(name) ?? [];
    const scope = current ?? asked ?? required;
    const user = scope && userOf(scope, context);
    if (!user) return undefined;
    if (required) refuse(user, context);
    return asked ? context.not(context.not(user)) : user;
  }),
];

/** Devise's controllers extend the application's own, so its filters and helpers apply to them. */
function standIn(context: PackContext): Value | undefined {
  const parent = projectClass(context, "ApplicationController");
  const cls = parent && context.callMethod(context.global("Class"), "new", { args: [parent] });
  if (cls) gemControllers.add(cls);
  return cls;
}

function userOf(scope: string, context: PackContext): Value | undefined {
  const model = context.inUnit ? projectClass(context, inflect(context, scope, "camelize")) : undefined;
  if (!model) return undefined;
  const request = context.role("request");
  const users = signedIn.get(request) ?? new Map<string, Value>();
  const user = users.get(scope) ?? context.unknown(model);
  signedIn.set(request, users.set(scope, user));
  return user;
}

/** A browser is sent to the sign-in page, and any other client gets a 401. */
function refuse(user: Value, context: PackContext): void {
  const endpoint = endpointOf(context);
  const isApi = endpoint?.application.apiOnly || (endpoint?.format ?? "html") !== "html";
  const format = context.get(context.role("request"), "format");
  context.branch(
    isApi ? context.literal(false) : context.compare("eq", format, context.literal("html")),
    () => refuseUnless(user, 302, context),
    () => refuseUnless(user, 401, context),
  );
}

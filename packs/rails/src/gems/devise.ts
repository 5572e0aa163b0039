import type { PackContext, Row, Value } from "@suss/extractor";
import { hook, inflect, projectClass } from "../calls.js";
import { CONTROLLER } from "../controllers/declarations.js";
import { endpointOf } from "../controllers/dispatch.js";
import { refuseUnless } from "../controllers/guards.js";

export const deviseRows: Row[] = [
  hook(`${CONTROLLER}().devise_controller?`, (_, context) => {
    const endpoint = endpointOf(context);
    return endpoint && context.literal(endpoint.extendsGem);
  }),
  hook(`${CONTROLLER}().sign_in`, (_, context) => {
    context.gap("sign_in runs Devise's own checks, and may refuse a user who is locked or not confirmed.");
    return context.unknown();
  }),
  hook(`${CONTROLLER}().{current_*,*_signed_in?,authenticate_*!}`, ({ name, receiver }, context) => {
    const [, current, asked, required] = /^current_(\w+)$|^(\w+)_signed_in\?$|^authenticate_(\w+)!$/.exec(name) ?? [];
    const scope = current ?? asked ?? required;
    const user = scope && userOf(scope, context);
    if (!user) return undefined;
    if (required) refuse(user, context);
    if (!asked || !receiver) return user;
    // The application may have a `current_user` of its own.
    return context.not(context.not(context.callMethod(receiver, `current_${scope}`)));
  }),
];

function userOf(scope: string, context: PackContext): Value | undefined {
  if (!context.inUnit) return undefined;
  const modelOf = (name: string): Value | undefined => projectClass(context, inflect(context, name, "camelize"));
  // Routes that are drawn in a namespace put its name before the scope's.
  const model = modelOf(scope) ?? modelOf(scope.replace(/^(api_|v\d+_)+/, ""));
  return model && context.derive(context.role("request"), `current_${scope}`, [], model);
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

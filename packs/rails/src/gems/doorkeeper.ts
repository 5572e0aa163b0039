import type { PackContext, Row, Value } from "@suss/extractor";
import { hook } from "../calls.js";
import { CONTROLLER } from "../controllers/declarations.js";
import { refuseUnless } from "../controllers/guards.js";

export const doorkeeperRows: Row[] = [
  hook(`${CONTROLLER}().doorkeeper_authorize!`, ({ receiver, args }, context) => {
    if (!receiver) return undefined;
    const token = context.callMethod(receiver, "doorkeeper_token");
    const isValid = context.branch(
      token,
      () => context.callMethod(token, "accessible?"),
      () => context.literal(false),
    );
    const checksScopes = args.length > 0 || hasDefaultScopes(context);
    const checkScopes = (): Value | undefined =>
      checksScopes ? refuseUnless(context.undecided("the token has one of the scopes"), 403, context) : undefined;
    return context.branch(refuseUnless(isValid, 401, context), checkScopes);
  }),
  { type: "constant", on: "Doorkeeper.OAuth.TokenResponse().status", value: "ok" },
  hook(`${CONTROLLER}().doorkeeper_render_error`, (_, context) => refuseUnless(context.literal(false), 401, context)),
];

function hasDefaultScopes(context: PackContext): boolean {
  const root = context.file.replace(/(^|\/)app\/.*/, "$1");
  return /^\s*default_scopes\b/m.test(context.readText(`${root}config/initializers/doorkeeper.rb`) ?? "");
}

// https://www.passportjs.org/concepts/authentication/middleware/
import type { Call, PackContext, Value } from "@suss/extractor";

/** The Passport strategies that send the visitor to sign in elsewhere. */
const PROVIDERS =
  /oauth|openid|oidc|saml|sso|auth0|okta|keycloak|azure|google|github|gitlab|facebook|twitter|apple|discord|linkedin|microsoft|slack|twitch/i;

/** Those that find the credentials in the request. */
const GUARDS = /jwt|bearer|local|basic|digest|ldap|token|key/i;

/** With a callback, the application decides. Without one, a failure is a 401 or a redirect. */
export function authenticate({ args: [strategy, ...rest] }: Call, context: PackContext): Value {
  const callback = rest.find(({ kind }) => kind === "function");
  const [options] = rest;
  const redirects = (field: string): boolean => !context.isNothing(context.field(options, field));
  return context.native("passport.authenticate", ({ args: [, , next] }) => {
    if (callback)
      return void context.awaited(
        context.call(callback, { args: [context.literal(null), context.unknown(), context.unknown()] }),
      );
    const succeed = (): Value | undefined =>
      redirects("successRedirect") ? void context.respond({ status: 302 }) : next && context.call(next, { args: [] });
    const names = context.possibleItems(strategy).map((each) => context.string(each) ?? "");
    if (names.includes("anonymous") || names.join() === "session") return succeed();
    const usesRedirect =
      redirects("failureRedirect") || redirects("scope") || names.some((name) => isProvider(name, context));
    return context.branch(
      context.undecided("authentication fails"),
      () => void context.respond({ status: usesRedirect ? 302 : 401 }),
      succeed,
    );
  });
}

/** Any other strategy is a provider's where it has a page of its own name, such as `/auth/trakt`. */
function isProvider(name: string, context: PackContext): boolean {
  if (PROVIDERS.test(name)) return true;
  if (name === "" || GUARDS.test(name) || context.current?.method !== "GET") return false;
  return context.current.path.toLowerCase().split("/").includes(name.toLowerCase());
}

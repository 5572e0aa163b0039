import type { Call, PackContext, Row, Value } from "@suss/extractor";
import { httpError } from "./responses.js";

const ALWAYS_401 = "OAuth2PasswordBearer,OAuth2AuthorizationCodeBearer,HTTPBasic";
const ONCE_403 = "HTTPBearer,HTTPDigest,APIKeyHeader,APIKeyQuery,APIKeyCookie,OpenIdConnect,OAuth2";
const SCHEME = `fastapi.security.**{${ALWAYS_401},${ONCE_403}}()`;

const refusals = new WeakMap<Value, Value>();

export const securityRows: Row[] = [
  {
    type: "call",
    on: `${SCHEME}.__call__`,
    run: ({ receiver }, context) => receiver && authenticate(receiver, context),
  },
  { type: "call", on: "starlette.authentication.requires", run: requires },
];

/** Starlette's decorator for the scopes that its authentication middleware grants. */
function requires(call: Call, context: PackContext): Value {
  const redirects = !context.isNothing(context.pick(call, "2|redirect"));
  const status = redirects ? context.literal(303) : (context.pick(call, "1|status_code") ?? context.literal(403));
  const isOpenToAll = context.items(context.pick(call, "0|scopes"))?.length === 0;
  return context.native("requires", ({ args: [endpoint] }) => {
    if (endpoint && !isOpenToAll) refusals.set(endpoint, status);
    return endpoint;
  });
}

export function requireScopes(endpoint: Value, context: PackContext): void {
  const status = refusals.get(endpoint);
  if (!status) return;
  const error = httpError(status, context.unknown(context.type("text")), context);
  context.wrapper("requires", () =>
    context.branch(context.undecided("the request lacks a scope"), () => context.raise(error)),
  );
}

/** Runs a security scheme and gives the credentials. Undefined for any other value. */
export function authenticate(value: Value, context: PackContext): Value | undefined {
  const scheme = context.underlying(value);
  if (!context.is(scheme, SCHEME)) return undefined;
  const credentials = context.unknown();
  if (context.primitive(context.madeBy(scheme)?.keywords?.get("auto_error")) === false) return credentials;
  const status = context.is(scheme, `fastapi.security.**{${ONCE_403}}()`) && answers403(context) ? 403 : 401;
  const error = httpError(context.literal(status), context.literal("Not authenticated"), context);
  context.wrapper(/(\w+)\(\)$/.exec(context.libraryPath(scheme) ?? "")?.[1] ?? "security", () =>
    context.branch(context.undecided("the request has no credentials"), () => context.raise(error)),
  );
  return credentials;
}

/** Missing credentials got a 403 from these schemes until FastAPI 0.122. Only a pinned version tells. */
function answers403(context: PackContext): boolean {
  return context.majorVersion("fastapi") === 0 && Number(context.minorVersion("fastapi")) < 122;
}

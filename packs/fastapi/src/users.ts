// https://fastapi-users.github.io/fastapi-users/latest/usage/routes/
import type { TypeShape } from "@suss/behavioral-ir";
import type { Call, PackContext, Row, Value } from "@suss/extractor";
import { typeShape } from "@suss/pack-pydantic";
import { rejectInvalidRequest, requireForm } from "./parameters.js";
import { httpError } from "./responses.js";

interface Endpoint {
  readonly route: `${string} /${string}`;
  readonly needs?: "user" | "superuser";
  readonly takesBody?: true;
  readonly refusals?: readonly number[];
  /** `login` is the answer of the backend's transport, and `user` is the schema that the router was given. */
  readonly gives: readonly [status: number, body?: "user"] | "login";
}

const USERS = "fastapi_users.**FastAPIUsers{,()}";
const TOKEN: TypeShape = {
  type: "record",
  properties: { access_token: { type: "text" }, token_type: { type: "text" } },
};

const ROUTERS: Readonly<Record<string, readonly Endpoint[]>> = {
  auth: [
    { route: "POST /login", takesBody: true, refusals: [400], gives: "login" },
    { route: "POST /logout", needs: "user", gives: [204] },
  ],
  register: [{ route: "POST /register", takesBody: true, refusals: [400], gives: [201, "user"] }],
  reset_password: [
    { route: "POST /forgot-password", takesBody: true, gives: [202] },
    { route: "POST /reset-password", takesBody: true, refusals: [400], gives: [200] },
  ],
  verify: [
    { route: "POST /request-verify-token", takesBody: true, gives: [202] },
    { route: "POST /verify", takesBody: true, refusals: [400], gives: [200, "user"] },
  ],
  users: [
    { route: "GET /me", needs: "user", gives: [200, "user"] },
    { route: "PATCH /me", needs: "user", takesBody: true, refusals: [400], gives: [200, "user"] },
    { route: "GET /{id}", needs: "superuser", refusals: [404], gives: [200, "user"] },
    { route: "PATCH /{id}", needs: "superuser", takesBody: true, refusals: [404, 400], gives: [200, "user"] },
    { route: "DELETE /{id}", needs: "superuser", refusals: [404], gives: [204] },
  ],
  oauth: [
    { route: "GET /authorize", gives: [200] },
    { route: "GET /callback", refusals: [400], gives: "login" },
  ],
  oauth_associate: [
    { route: "GET /authorize", needs: "user", gives: [200] },
    { route: "GET /callback", needs: "user", refusals: [400], gives: [200] },
  ],
};

export const usersRows: Row[] = [
  { type: "call", on: `${USERS}.{,authenticator.}current_user{,_token}`, run: currentUser },
  ...Object.entries(ROUTERS).map(
    ([name, endpoints]): Row => ({
      type: "call",
      on: `${USERS}.get_${name}_router`,
      run: (call, context) => routerOf(endpoints, call, context),
    }),
  ),
];

function currentUser(call: Call, context: PackContext): Value {
  const isOn = (option: string): boolean => mayBeOn(context.pick(call, option), context);
  const isOptional = context.truth(context.pick(call, "0|optional") ?? context.literal(false)) === true;
  const mayForbid = isOn("2|verified") || isOn("3|superuser");
  return context.native("current_user", () => {
    if (!isOptional) requireUser(mayForbid, context);
    return context.unknown();
  });
}

function routerOf(endpoints: readonly Endpoint[], call: Call, context: PackContext): Value {
  const router = context.call(context.library("fastapi.APIRouter"), { args: [] });
  for (const endpoint of endpoints) {
    const [method = "", path = ""] = endpoint.route.split(" ");
    const handler = context.native(call.name, () => answer(endpoint, call, context));
    const keywords = new Map([["methods", context.list([context.literal(method)])]]);
    context.callMethod(router, "add_api_route", { args: [context.literal(path), handler], keywords });
  }
  return router;
}

function answer({ needs, takesBody, refusals = [], gives }: Endpoint, call: Call, context: PackContext): Value {
  const verifies = mayBeOn(call.keywords?.get("requires_verification"), context);
  if (needs) requireUser(needs === "superuser" || verifies, context);
  if (takesBody) {
    requireForm(context);
    rejectInvalidRequest(context);
  }
  for (const status of refusals)
    refuse(status, status === 404 ? "there is no such user" : "the user manager refuses", context);
  context.gap("The user manager's own methods were not read, and may reject the request.");
  if (gives === "login") return loggedIn(call, context);
  const [status, body] = gives;
  return context.response({ status, shape: body && typeShape(context.pick(call, "0|user_schema"), "output", context) });
}

function loggedIn(call: Call, context: PackContext): Value {
  const backend = context.pick(call, call.name === "get_auth_router" ? "0|backend" : "1|backend");
  const made = context.madeBy(backend);
  const transport = made && context.pick(made, "1|transport");
  if (context.is(transport, "**.BearerTransport()")) return context.response({ status: 200, shape: TOKEN });
  return context.response({ status: context.is(transport, "**.CookieTransport()") ? 204 : context.unknown() });
}

function requireUser(mayForbid: boolean, context: PackContext): void {
  refuse(401, "no active user is signed in", context);
  if (mayForbid) refuse(403, "the user is not verified, or no superuser", context);
}

function refuse(status: number, when: string, context: PackContext): void {
  context.branch(context.undecided(when), () =>
    context.raise(httpError(context.literal(status), context.unknown(), context)),
  );
}

function mayBeOn(option: Value | undefined, context: PackContext): boolean {
  return option !== undefined && context.truth(option) !== false;
}

import type { PackContext, Row, Value } from "@suss/extractor";
import { httpError } from "./responses.js";

const ALWAYS_401 = "OAuth2PasswordBearer,OAuth2AuthorizationCodeBearer,HTTPBasic";
const ONCE_403 = "HTTPBearer,HTTPDigest,APIKeyHeader,APIKeyQuery,APIKeyCookie,OpenIdConnect,OAuth2";
const SCHEME = `fastapi.security.**{${ALWAYS_401},${ONCE_403}}()`;

export const securityRows: Row[] = [
  {
    type: "call",
    on: `${SCHEME}.__call__`,
    run: ({ receiver }, context) => receiver && authenticate(receiver, context),
  },
];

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
  const folders = context.file.split("/").map((_, depth, names) => names.slice(0, depth));
  const pins = folders.toReversed().flatMap((folder) =>
    ["uv.lock", "poetry.lock", "requirements.txt", "pyproject.toml"].flatMap((name) => {
      const text = context.readText([...folder, name].join("/")) ?? "";
      return /\bfastapi(?:"\s+version = "|(?:\[[^\]]*\])?"?\s*(?:==|~=|= "[\^~]?)\s*)0\.(\d+)/i.exec(text)?.[1] ?? [];
    }),
  );
  return Number(pins[0]) < 122;
}

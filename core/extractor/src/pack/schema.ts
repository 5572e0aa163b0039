// Checks a pack that no compiler has seen. Each `satisfies` fails the build when a type gains a field that is not here.
import type { AutoImport } from "@suss/syntax";
import { z } from "zod";
import type { ContractReader } from "../contract-reader.js";
import type { ResponseAccess } from "./context.js";
import type { Entry, PatternPack, Provider } from "./pack.js";
import type { Row } from "./rows.js";

type Fields<Type> = Record<keyof Type, z.ZodType>;
type RowFields = { [Each in Row as Each["type"]]: Fields<Omit<Each, "type" | "on">> };

const text = z.string().min(1);
const texts = z.array(z.string()).optional();
const statuses = z.array(z.int()).optional();
const flag = z.boolean().optional();
const pick = text.optional();
const pickOrStatus = z.union([text, z.int()]);
const regex = z.instanceof(RegExp, { error: "expected a regular expression" });
const hook = z.custom((value) => typeof value === "function", { error: "expected a function" });
const pattern = text.refine(hasBalancedBraces, { error: "has a { or } with no partner" });
const reply = { status: pickOrStatus.optional(), default: z.int().optional(), body: pick, text: flag };

const response = z.strictObject({
  async: flag,
  status: texts,
  statusText: texts,
  success: texts,
  body: z.union([z.array(z.string()), z.literal("itself")]),
  raisers: texts,
  truthy: z.boolean().optional(),
  throws: flag,
  error: z.strictObject({ class: text, response: text.optional(), status: texts }).optional(),
} satisfies Fields<ResponseAccess>);

const ROWS = {
  constant: { value: z.unknown() },
  statusCodes: {},
  alias: { to: text },
  extends: { base: text },
  environment: {},
  returns: { value: pick, kind: text.optional(), fields: z.record(text, text).optional() },
  input: { path: z.array(z.string()), name: pick },
  router: { prefix: pick, application: flag },
  route: { method: pick, path: pick, decorates: flag },
  use: {},
  scope: { path: text, kind: text.optional() },
  wrapper: {},
  catch: { handler: text, classes: pick },
  middleware: {
    responds: statuses,
    raises: statuses,
    error: text.optional(),
    itself: flag,
    serves: z.union([z.boolean(), z.literal("files")]).optional(),
    onStep: hook.optional(),
  },
  status: { status: pick },
  send: reply,
  response: reply,
  error: { status: pickOrStatus, default: z.int().optional(), fields: texts, raises: flag },
  client: { baseUrl: pick, hooks: pick, query: pick },
  request: { url: text, method: pick, baseUrl: pick, body: pick, query: pick, response },
  call: { run: hook },
  read: { run: hook },
  write: { run: hook },
} satisfies RowFields;

const rows = Object.entries(ROWS).map(([type, fields]) =>
  z.strictObject({ type: z.literal(type), on: pattern, ...fields }),
);

const provider = z.strictObject({
  dispatch: z.enum(["chain", "nested", "filters"]),
  parameters: texts,
  errorParameters: texts,
  method: text.optional(),
  returned: z.enum(["ignored", "response", "body"]).optional(),
  hoistsMiddleware: flag,
  firstRouteWins: flag,
  prefixPaths: flag,
  catchesInside: flag,
  registrations: z.instanceof(RegExp).optional(),
  shallowFilters: flag,
  closestCatch: flag,
  errorStatus: texts,
  handlesRejections: hook.optional(),
  path: hook.optional(),
  invoke: hook.optional(),
  answer: hook.optional(),
  uncaught: hook.optional(),
  unanswered: hook.optional(),
} satisfies Fields<Provider>);

const entry = z.strictObject({
  files: regex,
  mentions: regex.optional(),
  tests: flag,
  isIndependent: z.boolean().optional(),
  run: hook,
} satisfies Fields<Entry>);

const autoImport = z.strictObject({
  from: regex,
  into: regex,
  mentions: regex.optional(),
  names: regex.optional(),
} satisfies Fields<AutoImport>);

export const PatternPackSchema: z.ZodType = z.strictObject({
  name: text,
  language: text,
  modules: texts,
  mentions: regex.optional(),
  options: z
    .custom((value) => typeof Object(value).safeParse === "function", { error: "expected a zod schema" })
    .optional(),
  provider: provider.optional(),
  client: flag,
  needsHost: flag,
  handsOnClient: z.instanceof(RegExp).optional(),
  suppliesClient: z.instanceof(RegExp).optional(),
  autoImports: z.array(autoImport).optional(),
  entries: z.array(entry).optional(),
  start: hook.optional(),
  sites: z
    .strictObject({
      deployed: z.boolean().optional(),
      pattern: regex,
      except: regex.optional(),
      unread: hook.optional(),
    })
    .optional(),
  receiver: hook.optional(),
  generated: hook.optional(),
  rows: z.array(z.discriminatedUnion("type", rows as [(typeof rows)[number]])),
} satisfies Fields<PatternPack>);

export const ContractReaderSchema: z.ZodType = z.object({ name: text, read: hook } satisfies Fields<ContractReader>);

function hasBalancedBraces(written: string): boolean {
  let depth = 0;
  for (const character of written) {
    depth += Number(character === "{") - Number(character === "}");
    if (depth < 0) return false;
  }
  return depth === 0;
}

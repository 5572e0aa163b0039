import path from "node:path";
import type { PackContext, Row, Value } from "@suss/extractor";
import { hook } from "./calls.js";

/** An application or an engine, with the routes that are drawn on it. */
export interface Application {
  /** Its folder, empty or ending in `/`. */
  readonly root: string;
  readonly router: Value;
  readonly apiOnly: boolean;
  /** Its Rack middleware changes the case of JSON keys, on the way in and out. */
  readonly renamesKeys: boolean;
  /** The statuses that its configuration gives to errors, by class name. */
  readonly errorStatuses: ReadonlyMap<string, string>;
  /** Paths that are served by something that is not read, such as a gem. */
  readonly unread: string[];
  readonly concerns: Map<string, Value>;
}

/** Booting a whole application is slow and mostly unknowable, so the few settings that matter are read as text. */
export function createApplication(root: string, router: Value, context: PackContext): Application {
  const settings = ["application.rb", "environments/production.rb"]
    .map((file) => context.readText(`${root}config/${file}`) ?? "")
    .join("\n")
    .replace(/^\s*#.*/gm, "");
  const responses = [...settings.matchAll(/rescue_responses(?:\[.*|\.merge!\([^)]*)/g)].join("\n");
  const pairs = [...responses.matchAll(/["']([\w:]+)["']\s*(?:\]\s*=|=>)\s*:?(\w+)/g)];
  return {
    root,
    router,
    apiOnly: /config\.api_only\s*=\s*true/.test(settings),
    renamesKeys: settings.includes("OliveBranch::Middleware"),
    errorStatuses: new Map(pairs.map(([, name = "", status = ""]) => [name, status])),
    // Active Storage draws routes of its own.
    unread: context.fileExists(`${root}config/storage.yml`) ? ["/rails/*"] : [],
    concerns: new Map(),
  };
}

export function rootOf(file: string): string {
  return /^(|.*?\/)(?:config|app|lib)\//.exec(file)?.[1] ?? "";
}

/** The application is read as it runs there. */
const ENVIRONMENT = "production";

export const environmentRows: Row[] = [
  { type: "constant", on: "Rails.env", value: ENVIRONMENT },
  hook("?.{production?,development?,test?,local?,staging?}", ({ name, receiver }, context) =>
    context.string(receiver) === ENVIRONMENT ? context.literal(name === `${ENVIRONMENT}?`) : undefined,
  ),
  hook("Rails.root.join", ({ args }, context) => {
    const parts = args.map((arg) => context.string(arg));
    if (!parts.every((part) => part !== undefined)) return undefined;
    return context.literal(path.posix.join(rootOf(context.file), ...parts));
  }),
  hook(
    "{I18n.with_locale,Time.use_zone,Rails.logger.tagged,Rails.logger.silence}",
    ({ block }, context) => block && context.call(block, { args: [] }),
  ),
];

import type { PackContext, Reply, Value } from "@suss/extractor";
import { inflect } from "../calls.js";
import { type Endpoint, endpointOf } from "../controllers/dispatch.js";
import { buildJson } from "./jbuilder.js";

/** An action that has not answered renders its template, or sends a 204 when it has none. */
export function renderImplicitly(controller: Value, context: PackContext): void {
  const endpoint = endpointOf(context);
  context.branch(context.not(context.answered()), () => {
    const hasTemplate = endpoint && templateOf(endpoint, endpoint.action, context);
    context.respond(hasTemplate ? templateBody(controller, undefined, context) : { status: 204, isLastResort: true });
    return undefined;
  });
}

/** The body of a named template, or of the action's own. */
export function templateBody(controller: Value, name: string | undefined, context: PackContext): Reply {
  const endpoint = endpointOf(context);
  const file = endpoint && templateOf(endpoint, name ?? endpoint.action, context);
  if (file?.endsWith(".jbuilder")) return { body: buildJson(file, controller, context) };
  return { shape: { type: file && !/\.(json|rabl|jb)\b/.test(file) ? "text" : "unknown" } };
}

/** A template is looked for in the folder of the controller, then in those of its parents. JSON comes first. */
export function templateOf(endpoint: Endpoint, name: string, context: PackContext): string | undefined {
  const candidates = name.includes("/")
    ? [name.replace(/^\//, "")]
    : foldersOf(endpoint, context).map((folder) => `${folder}/${name}`);
  for (const candidate of candidates) {
    const stem = `${endpoint.application.root}app/views/${candidate}`;
    const files = context.filesUnder(stem.replace(/\/[^/]*$/, "")).filter((file) => file.startsWith(`${stem}.`));
    const file = files.find((one) => one.endsWith(".jbuilder")) ?? files[0];
    if (file) return file;
  }
  return undefined;
}

function foldersOf({ controller, path }: Endpoint, context: PackContext): string[] {
  const parents = context.ancestors(controller).flatMap((cls) => {
    const [, stem] = /^(.*)Controller$/.exec(context.nameOf(cls) ?? "") ?? [];
    return stem && cls !== controller ? [inflect(context, stem, "underscore")] : [];
  });
  return [path, ...parents];
}

// https://stimulus.hotwired.dev/reference/values
import { definePack, type PackContext, type Value } from "@suss/extractor";
import { type Given, valuesInViews } from "./views.js";

const CONTROLLER_FILE = /^(.*?)app\/(?:.*\/)?controllers\/(.+)[_-]controller\.[jt]s$/;

export default definePack({
  name: "stimulus",
  language: "typescript",
  client: true,
  modules: ["@hotwired/stimulus"],
  rows: [{ type: "read", on: "@hotwired/stimulus.Controller().*", run: readValue }],
});

function readValue(controller: Value, name: string, context: PackContext): Value | undefined {
  const [, root, path] = CONTROLLER_FILE.exec(context.file) ?? [];
  if (root === undefined || path === undefined || !name.endsWith("Value") || /^has[A-Z]/.test(name)) return undefined;
  const key = `${path.replaceAll("/", "--")}-${name.replace(/[A-Z]/g, "-$&")}`.replaceAll("_", "-").toLowerCase();
  const given = valuesInViews(root, key, context);
  if (given.every(({ kind }) => kind === "unread")) return undefined;

  const urlOf = (each: Given): Value =>
    each.kind === "path"
      ? context.literal(each.path)
      : context.derive(controller, each.kind === "helper" ? each.name : name);
  const oneOf = ([first, ...rest]: readonly Given[]): Value | undefined =>
    first && rest.length > 0
      ? context.branch(
          context.undecided(`the view that gives ${name}`),
          () => urlOf(first),
          () => oneOf(rest),
        )
      : first && urlOf(first);
  return oneOf(given);
}

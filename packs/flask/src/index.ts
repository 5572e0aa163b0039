// https://flask.palletsprojects.com/en/stable/api/
import { definePack } from "@suss/extractor";
import { extensionRows } from "./extensions.js";
import { keyRows } from "./keys.js";
import { loadingRows } from "./loading.js";
import { loginRows } from "./logins.js";
import { resourceRows } from "./resources.js";
import { responseRows } from "./responses.js";
import { routingRows } from "./routing.js";

export default definePack({
  name: "flask",
  language: "python",
  modules: [
    "flask",
    "flask_restful",
    "flask_restx",
    "flask_restplus",
    "flask_smorest",
    "apiflask",
    "flask_openapi3",
    "quart",
  ],
  provider: {
    dispatch: "filters",
    registrations:
      /\b((API)?(Flask|Blueprint)|Api|OpenAPI|Quart)\(|\.(register_(api|blueprint|error_handler)|add_(url_rule|resource|namespace))\(|@[\w.]+\.(get|post|put|patch|delete|route|\w*errorhandler|before_\w*request)\b/,
    method: "request.method",
    returned: "response",
    hoistsMiddleware: true,
    closestCatch: true,
    path: (written) =>
      written.replace(/<(?:(\w+)(?:\(.*?\))?:)?(\w+)>/g, (_, kind, name) => `{${name}${kind === "path" ? "+" : ""}}`),
  },
  rows: [
    // Quart is Flask with `async`.
    { type: "alias", on: "quart", to: "flask" },
    { type: "alias", on: "flask.Quart", to: "flask.Flask" },
    {
      type: "call",
      on: "flask.request.get_json",
      run: (_call, context) => context.input("request", { path: ["body"] }),
    },
    // The imported `request` is a proxy for the one being served.
    {
      type: "read",
      on: "flask.request.*",
      run: (_proxy, name, context) => (name === "get_json" ? undefined : context.get(context.role("request"), name)),
    },
    { type: "input", on: "<request>.headers.get", path: ["headers"], name: "0" },
    { type: "input", on: "<request>.args.get", path: ["query"], name: "0" },
    { type: "input", on: "<request>.{form,files}.get", path: ["body"], name: "0" },
    { type: "input", on: "<request>.cookies.get", path: ["cookies"], name: "0" },
    { type: "input", on: "<request>.values.get", path: ["values"], name: "0" },
    {
      type: "read",
      on: "<request>.json",
      run: (_request, _name, context) => context.input("request", { path: ["body"] }),
    },
    ...keyRows,
    ...routingRows,
    ...loadingRows,
    ...responseRows,
    ...resourceRows,
    ...loginRows,
    ...extensionRows,
  ],
});

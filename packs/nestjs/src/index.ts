// https://docs.nestjs.com/controllers
import { definePack } from "@suss/extractor";
import { applicationRows, serveApplications } from "./application.js";
import { cqrsRows } from "./cqrs.js";
import { decoratorRows } from "./decorators.js";
import { exceptionRows } from "./exceptions.js";
import { observableRows } from "./interceptors.js";
import { passportRows } from "./passport.js";
import { requestRows } from "./request.js";

export { type DecoratedRoute, routeDecorator } from "./decorators.js";

export default definePack({
  name: "nestjs",
  language: "typescript",
  modules: ["@nestjs/core"],
  provider: {
    dispatch: "filters",
    parameters: ["request", "response"],
    method: "request.method",
    returned: "body",
    errorStatus: ["statusCode"],
    path: (written) =>
      written
        .replace(/\{\/:(\w+)\}/g, "/{$1?}")
        .replace(/\{\*(\w+)\}/g, "{$1*}")
        .replace(/\(\.\*\)|(?<!\w)\*\w+/g, "*"),
  },
  entries: [{ files: /\.[cm]?[jt]s$/, mentions: /\bNestFactory\s*\.create[(<]/, run: serveApplications }],
  rows: [
    // Editors import names from the files inside the packages.
    { type: "alias", on: "@nestjs/common/**", to: "@nestjs/common" },
    { type: "alias", on: "@nestjs/core/**", to: "@nestjs/core" },
    ...decoratorRows,
    ...exceptionRows,
    ...applicationRows,
    ...requestRows,
    ...passportRows,
    ...observableRows,
    ...cqrsRows,
  ],
});

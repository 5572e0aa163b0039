import { definePack } from "@suss/extractor";
import { modelRows } from "@suss/pack-activerecord";
import { environmentRows } from "./application.js";
import { declarationRows } from "./controllers/declarations.js";
import { answerUncaught } from "./controllers/errors.js";
import { formatRows } from "./controllers/formats.js";
import { guardRows } from "./controllers/guards.js";
import { requestRows } from "./controllers/request.js";
import { responseRows } from "./controllers/responses.js";
import { authorizationRows } from "./gems/authorization.js";
import { gemControllerRows } from "./gems/controllers.js";
import { deviseRows } from "./gems/devise.js";
import { doorkeeperRows } from "./gems/doorkeeper.js";
import { responderRows } from "./gems/responders.js";
import { serializerRows } from "./gems/serializers.js";
import { objectRows } from "./objects.js";
import { routesFile, routingRows } from "./routing/dsl.js";
import { pathSpellings } from "./routing/paths.js";
import { testRequestRows } from "./test-requests.js";
import { jbuilderRows } from "./views/jbuilder.js";

export default definePack({
  name: "rails",
  language: "ruby",
  entries: [routesFile],
  provider: {
    dispatch: "filters",
    returned: "ignored",
    shallowFilters: true,
    path: pathSpellings,
    uncaught: answerUncaught,
  },
  rows: [
    ...routingRows,
    ...environmentRows,
    ...declarationRows,
    ...requestRows,
    ...responseRows,
    ...formatRows,
    ...guardRows,
    ...jbuilderRows,
    ...serializerRows,
    ...authorizationRows,
    ...doorkeeperRows,
    ...gemControllerRows,
    ...deviseRows,
    ...responderRows,
    ...modelRows,
    ...objectRows,
    ...testRequestRows,
  ],
});

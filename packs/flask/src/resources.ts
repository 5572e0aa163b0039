// Flask-RESTful and Flask-RESTX, which serve classes with a method for each verb.
import type { Call, PackContext, Row, Value } from "@suss/extractor";
import { addClassView } from "./views.js";

const LIBRARY = "{flask_restful,flask_restx,flask_restplus}";

export const resourceRows: Row[] = [
  { type: "call", on: `{${LIBRARY},flask_smorest}.Api`, run: createApi },
  { type: "call", on: `${LIBRARY}.Namespace`, run: createNamespace },
  {
    type: "call",
    on: "<api>.init_app",
    run: ({ receiver, args }, context) => receiver && attach(args[0], receiver, context),
  },
  {
    type: "call",
    on: "<api>.namespace",
    run: (call, context) => attach(call.receiver, createNamespace(call, context), context),
  },
  {
    type: "call",
    on: "<api>.add_namespace",
    run: (call, context) => call.args[0] && attach(call.receiver, call.args[0], context, context.pick(call, "1|path")),
  },
  { type: "call", on: "<api>.add_resource", run: addResource },
  {
    type: "call",
    on: "<api>.{route,resource}",
    run: (call, context) =>
      context.native(call.name, ({ args }) => addResource({ ...call, args: [...args, ...call.args] }, context)),
  },
  // These only describe the API.
  {
    type: "call",
    on: "<api>.{doc,expect,response,param,header,produces}",
    run: ({ name }, context) => context.native(name, ({ args }) => args[0]),
  },
];

function createApi(call: Call, context: PackContext): Value {
  const api = context.router({ prefix: call.keywords?.get("prefix"), kind: "api" });
  return attach(context.pick(call, "0|app"), api, context);
}

function createNamespace(call: Call, context: PackContext): Value {
  return context.router({ prefix: context.pick(call, "2|path|0|name"), kind: "api" });
}

function attach(parent: Value | undefined, child: Value, context: PackContext, path?: Value): Value {
  if (parent && context.isRouter(parent)) context.mount(parent, child, { path, replacesPrefix: path !== undefined });
  return child;
}

function addResource({ receiver, args: [cls, ...paths], keywords }: Call, context: PackContext): Value | undefined {
  if (!receiver || !cls) return undefined;
  const construction = {
    args: context.items(keywords?.get("resource_class_args")) ?? [],
    keywords: new Map(context.entries(keywords?.get("resource_class_kwargs"))),
  };
  for (const path of paths) addClassView(receiver, path, cls, construction, context);
  return cls;
}

// Pundit, Action Policy and CanCanCan raise an error, and the application decides how to answer it.
import type { Call, PackContext, Row, Value } from "@suss/extractor";
import { hook, inflect, names, projectClass } from "../calls.js";
import { CONTROLLER, declareGuard } from "../controllers/declarations.js";
import { endpointOf } from "../controllers/dispatch.js";
import { raiseError } from "../controllers/errors.js";

const PUNDIT = `{${CONTROLLER},Pundit,Pundit.Authorization}()`;

export const authorizationRows: Row[] = [
  hook(`${PUNDIT}.authorize`, ({ args: [record, query] }, context) => authorize(record, query, context)),
  hook("Pundit.authorize", ({ args: [, record, query] }, context) => authorize(record, query, context)),
  hook(`${PUNDIT}.policy_scope`, ({ args: [scope] }, context) => scope && context.callMethod(scope, "all")),
  // CanCanCan's takes an action and a subject, and Action Policy's a record at most.
  hook(`${CONTROLLER}().authorize!`, ({ args, open }, context) =>
    args.length > 1 || open
      ? checkAbility(args[1], context)
      : context.branch(context.undecided("the policy refuses it"), () =>
          raiseError("ActionPolicy::Unauthorized", context),
        ),
  ),
  hook(`${CONTROLLER}.{load_and_authorize_resource,authorize_resource,load_resource}`, (call, context) =>
    declareGuard(call, context, (controller) => {
      if (call.name !== "authorize_resource") loadResource(call, controller, context);
      return call.name === "load_resource" ? undefined : checkAbility(undefined, context);
    }),
  ),
];

function authorize(record: Value | undefined, query: Value | undefined, context: PackContext): Value {
  const asked = context.string(query) ?? `${endpointOf(context)?.action}?`;
  const isAllowed = context.undecided(`the policy's ${asked} allows it`);
  return context.branch(
    isAllowed,
    // A list names a policy's namespace before its record.
    () => (record?.kind === "list" ? (context.items(record)?.at(-1) ?? context.unknown()) : record),
    () => raiseError("Pundit::NotAuthorizedError", context),
  );
}

function checkAbility(subject: Value | undefined, context: PackContext): Value {
  return context.branch(
    context.undecided("the ability allows it"),
    () => subject,
    () => raiseError("CanCan::AccessDenied", context),
  );
}

function loadResource({ args, keywords }: Call, controller: Value, context: PackContext): void {
  const own = inflect(context, endpointOf(context)?.path.replace(/.*\//, "") ?? "", "singularize");
  const [name = own] = names(context, ...args);
  const key = name === own ? "id" : `${name}_id`;
  const given = keywords?.get("class");
  const model =
    given?.kind === "class"
      ? given
      : projectClass(context, context.string(given) ?? inflect(context, name, "camelize"));
  if (!model) return;
  const id = context.index(context.callMethod(controller, "params"), context.literal(key));
  const isNamed = context.current?.path.includes(`{${key}}`);
  context.set(
    controller,
    `@${name}`,
    isNamed ? context.callMethod(model, "find", { args: [id] }) : context.unknown(model),
  );
}

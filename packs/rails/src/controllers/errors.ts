import type { PackContext, Value } from "@suss/extractor";
import { endpointOf } from "./dispatch.js";
import { statusOf } from "./statuses.js";

/** `ActionDispatch::ExceptionWrapper.rescue_responses`, with what Active Record adds to it. */
const STATUSES: Record<string, number> = {
  "AbstractController::ActionNotFound": 404,
  "ActionController::BadRequest": 400,
  "ActionController::InvalidAuthenticityToken": 422,
  "ActionController::InvalidCrossOriginRequest": 422,
  "ActionController::MethodNotAllowed": 405,
  "ActionController::MissingExactTemplate": 406,
  "ActionController::NotImplemented": 501,
  "ActionController::ParameterMissing": 400,
  "ActionController::RoutingError": 404,
  "ActionController::TooManyRequests": 429,
  "ActionController::UnknownFormat": 406,
  "ActionController::UnknownHttpMethod": 405,
  "ActionDispatch::Http::Parameters::ParseError": 400,
  "ActiveRecord::RecordInvalid": 422,
  "ActiveRecord::RecordNotFound": 404,
  "ActiveRecord::RecordNotSaved": 422,
  "ActiveRecord::StaleObjectError": 409,
};

export function raiseError(className: string, context: PackContext): Value {
  return context.raise(context.call(context.global(className), { args: [], constructs: true }));
}

/** Rails looks the status up by the exact name of the class, so a subclass gets a 500. */
export function answerUncaught(error: Value, context: PackContext): void {
  context.split(error, (one) => {
    const cls = context.classOf(one);
    const name =
      (cls ? context.nameOf(cls) : context.libraryPath(one)?.replace(/\(\)$/, "").replaceAll(".", "::")) ?? "";
    const configured = endpointOf(context)?.application.errorStatuses.get(name);
    const status = configured ? statusOf(context.literal(configured), context) : STATUSES[name];
    if (status) context.respond({ status });
    // A transaction that was not read has swallowed it.
    else if (name === "ActiveRecord::Rollback") context.respond({ status: context.literal(null) });
    return undefined;
  });
}

import type { Input } from "./schema/summary.js";

const PART_OF_ROLE: Record<string, string> = {
  headers: "headers",
  queryParams: "query",
  pathParams: "params",
  requestBody: "body",
};
/** Other common names for the parts. */
const PART_OF_FIELD: Record<string, string> = {
  queryStringParameters: "query",
  query_parameters: "query",
  query_params: "query",
  pathParameters: "params",
  path_parameters: "params",
  path_params: "params",
  request_parameters: "body",
};
/** A context that holds the request under this name, with an accessor for each part. */
const NESTED = "req";
const PART_OF_ACCESSOR: Record<string, string> = {
  header: "headers",
  query: "query",
  param: "params",
  json: "body",
  form: "body",
};
/** The one section of a framework that merges the path, the query and the body. */
const MERGED = "parameters";

/**
 * Spells a read of a route's input from the top of the request, as in `["body", "sku"]`.
 * There are several spellings when the framework merges parts of the request.
 */
export function requestPaths(inputs: readonly Input[], input: string, path: readonly string[]): string[][] {
  const parameter = inputs.find((candidate) => candidate.type === "parameter" && candidate.name === input);
  const part = parameter?.type === "parameter" ? PART_OF_ROLE[parameter.role ?? ""] : undefined;
  if (part && parameter?.type === "parameter" && path[0] !== part) {
    return [parameter.field === undefined ? [part, ...path] : [part, parameter.field, ...path]];
  }
  const [first = "", ...rest] = path;
  const nested = first === NESTED ? PART_OF_ACCESSOR[rest[0] ?? ""] : undefined;
  if (nested) return [[nested, ...rest.slice(1)]];
  if (Object.hasOwn(PART_OF_FIELD, first)) return [[PART_OF_FIELD[first] ?? first, ...rest]];
  return first === MERGED ? ["query", "params", "body"].map((section) => [section, ...rest]) : [[...path]];
}

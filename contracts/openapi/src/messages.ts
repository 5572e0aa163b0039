import type { Input, TypeShape } from "@suss/behavioral-ir";
import type { DocumentNode } from "@suss/extractor";
import type { References } from "./references.js";
import { optional, type Shapes } from "./shapes.js";

const ROLES = new Map<string | undefined, string>([
  ["path", "pathParams"],
  ["query", "queryParams"],
  ["header", "headers"],
  ["cookie", "cookies"],
]);

type Parameter = Extract<Input, { type: "parameter" }>;

/** The parameters of an operation, which override those of its path, and then its body. */
export function inputsOf(item: DocumentNode, operation: DocumentNode, refs: References, shapes: Shapes): Parameter[] {
  const listed = [item, operation].flatMap((owner) => owner.get("parameters").items()).map((node) => refs.follow(node));
  const parameters = [...new Map(listed.map((node) => [`${node.get("in").text} ${nameOf(node)}`, node])).values()];
  const placed = (where: string): DocumentNode[] => parameters.filter((node) => node.get("in").text === where);
  const shapeOf = (node: DocumentNode): TypeShape => {
    // Swagger 2.0 writes a parameter's type on the parameter itself.
    const shape = shapes.of(schemaOf(node) ?? node);
    return isRequired(node) ? shape : optional(shape);
  };

  const inputs: Omit<Parameter, "type" | "position">[] = parameters.flatMap((node) => {
    const role = ROLES.get(node.get("in").text);
    return role ? [{ name: nameOf(node), role, field: nameOf(node), shape: shapeOf(node) }] : [];
  });
  const body = placed("body")[0] ?? refs.follow(operation.get("requestBody"));
  const form = placed("formData");
  if (body.exists) {
    inputs.push({ name: "body", role: "requestBody", shape: shapeOf(body) });
  } else if (form.length > 0) {
    const fields = form.map((node) => [nameOf(node), shapeOf(node)]);
    const record: TypeShape = { type: "record", properties: Object.fromEntries(fields) };
    inputs.push({ name: "body", role: "requestBody", shape: form.some(isRequired) ? record : optional(record) });
  }
  return inputs.map((input, position) => ({ type: "parameter", position, ...input }));
}

/** The schema of a parameter, request body or response. Among media types, JSON comes first. */
function schemaOf(message: DocumentNode): DocumentNode | undefined {
  if (message.get("schema").exists) return message.get("schema");
  const media = message.get("content").entries();
  const chosen =
    media.find(([type]) => type.startsWith("application/json")) ??
    media.find(([type]) => /json/.test(type)) ??
    media.find(([type]) => type !== "text/event-stream");
  const schema = chosen?.[1].get("schema");
  return schema?.exists ? schema : undefined;
}

/** The shapes that a response's body may have. Plain text may stand in place of its JSON, or spell a number. */
export function bodiesOf(response: DocumentNode, shapes: Shapes): TypeShape[] {
  const schema = schemaOf(response);
  if (!schema) return [];
  const media = response.get("content").entries();
  const plain = media.find(([type]) => type.startsWith("text/plain"))?.[1].get("schema");
  const plainType = plain?.get("type").text ?? "";
  if (plain && media.some(([type]) => /json/.test(type)))
    return [schema, ...(plainType === "string" ? [plain] : [])].map((each) => shapes.of(each));
  return /^(integer|number|boolean)$/.test(plainType) ? [shapes.of(schema), { type: "text" }] : [shapes.of(schema)];
}

const nameOf = (parameter: DocumentNode): string => parameter.get("name").text ?? "";
const isRequired = (node: DocumentNode): boolean =>
  node.get("required").value === true || node.get("in").text === "path";

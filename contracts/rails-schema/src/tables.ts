import type { Metadata } from "@suss/behavioral-ir";
import type { Node, Primitive, Span } from "@suss/syntax";

type Contract = NonNullable<Metadata["storageContract"]>;
type Field = NonNullable<Contract["fields"]>[number];

/** A call whose arguments are plain data, as every call in a dumped schema is. */
interface Statement {
  name: string;
  args: Primitive[];
  options: Map<string, Primitive[]>;
  block: Statement[];
  span: Span;
}

const NOT_COLUMNS = /^(index|foreign_key|(check|exclusion|unique)_constraint)$/;

export function tablesIn(body: readonly Node[]): { name: string; span: Span; contract: Contract }[] {
  const statements = body.flatMap(statementsIn).flatMap((statement) => [statement, ...statement.block]);
  return statements.flatMap((statement) => {
    const { name: method, args, span } = statement;
    if (typeof args[0] !== "string" || !/^create_(table|view)$/.test(method)) return [];
    return {
      name: args[0],
      span,
      contract: method === "create_view" ? { fieldSet: "partial" as const } : contractOf(statement),
    };
  });
}

function contractOf({ options, block }: Statement): Contract {
  const [id = "bigint"] = options.get("id") ?? [];
  const keys = (options.get("primary_key") ?? (id === false ? [] : ["id"])).map(String);
  const columns = block.filter(({ name }) => !NOT_COLUMNS.test(name)).flatMap(columnsOf);
  const implied = keys
    .filter((key) => !columns.some(({ name }) => name === key))
    .map((name): Field => ({ name, type: String(id), nullable: false, hasDefault: true }));
  const indexes = block
    .filter(({ name }) => name === "index")
    .map((index) => ({ fields: index.args.map(String), unique: index.options.get("unique")?.[0] === true }));
  const fields = [...implied, ...columns].map((field) =>
    keys.includes(field.name) ? { ...field, primary: true } : field,
  );
  return { fieldSet: "exhaustive", dump: true, fields, indexes };
}

function columnsOf({ name: method, args, options }: Statement): Field[] {
  const column = (name: Primitive, type: string, nullable = options.get("null")?.[0] !== false): Field => ({
    name: String(name),
    type: options.has("array") ? `${type}[]` : type,
    nullable,
    ...((options.has("default") || method === "virtual") && { hasDefault: true }),
  });
  switch (method) {
    case "timestamps":
      return ["created_at", "updated_at"].map((name) => column(name, "datetime", false));
    case "references":
    case "belongs_to":
      return args.flatMap((name) => [
        column(`${name}_id`, "bigint"),
        ...(options.has("polymorphic") ? [column(`${name}_type`, "string")] : []),
      ]);
    case "column":
      return [column(args[0], String(args[1]))];
    default:
      return args.map((name) => column(name, method));
  }
}

function statementsIn(node: Node): Statement[] {
  if (node.type === "block") return node.body.flatMap(statementsIn);
  if (node.type === "return") return node.value ? statementsIn(node.value) : [];
  if (node.type !== "call" || (node.callee.type !== "member" && node.callee.type !== "name")) return [];
  const options = new Map(
    node.args.flatMap((arg) => (arg.type === "keyword" ? [[arg.name, literalsIn(arg.value)] as const] : [])),
  );
  const args = node.args.flatMap((arg) => (arg.type === "keyword" || arg.type === "spread" ? [] : literalsIn(arg)));
  const block = node.block?.type === "function" ? statementsIn(node.block.body()) : [];
  return [{ name: node.callee.name, args, options, block, span: node }];
}

function literalsIn(node: Node): Primitive[] {
  if (node.type === "list") return node.items.flatMap((item) => (item.type === "spread" ? [] : literalsIn(item)));
  return node.type === "literal" ? [node.value] : [];
}

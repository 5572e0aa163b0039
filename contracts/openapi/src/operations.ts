import {
  type BehavioralSummary,
  type Metadata,
  type Range,
  type Transition,
  type TypeShape,
  unionOf,
} from "@suss/behavioral-ir";
import { type ContractContext, type DocumentNode, declaredSummary, transitionId } from "@suss/extractor";
import { bodiesOf, inputsOf } from "./messages.js";
import { References } from "./references.js";
import { serverPrefixes } from "./servers.js";
import { Shapes } from "./shapes.js";

const METHODS = new Set(["get", "put", "post", "delete", "options", "head", "patch", "trace", "query"]);
const ANY_METHOD = "x-amazon-apigateway-any-method";

interface Response {
  /** `404`, `4XX` or `DEFAULT`. */
  spec: string;
  body: TypeShape | null;
  lines: Range;
}

/** A handler for each operation under `paths`. `label` is the file that the summaries name. */
export async function readOperations(
  root: DocumentNode,
  context: ContractContext,
  label: string,
): Promise<BehavioralSummary[]> {
  const references = await References.load(root, context);
  const requests = new Shapes(references, root.file, "request");
  const replies = new Shapes(references, root.file, "response");

  function summarize(path: string, method: string, item: DocumentNode, listed: DocumentNode): BehavioralSummary {
    const written = item.get(method);
    const operation = references.follow(written);
    // A summary names the main file, so a part that is written in another takes the lines that refer to it.
    const linesOf = (...nodes: DocumentNode[]): Range =>
      (nodes.find(({ file }) => file === root.file) ?? root.get("paths")).lines;
    const verb = method === ANY_METHOD ? "*" : method.toUpperCase();
    const name = operation.get("operationId").text || `${verb} ${path}`;
    const inputs = inputsOf(item, operation, references, requests);
    const responses = references
      .follow(operation.get("responses"))
      .entries()
      .filter(([spec]) => /^([1-5](\d\d|XX)|default)$/i.test(spec))
      .map(([spec, node]): Response => {
        const shapes = bodiesOf(references.follow(node), replies);
        return {
          spec: spec.toUpperCase(),
          body: shapes.length > 1 ? unionOf(shapes) : (shapes[0] ?? null),
          lines: linesOf(node, written, listed),
        };
      });
    const definitions = [
      ...requests.definitionsFor(inputs.flatMap(({ shape }) => shape ?? [])),
      ...replies.definitionsFor(responses.flatMap(({ body }) => body ?? [])),
    ];
    const prefixes = serverPrefixes(root, item, operation);
    const http: Metadata["http"] = {
      ...(responses.length > 0 && { declaredContract: contractOf(responses) }),
      ...(prefixes.length > 0 && { serverPrefixes: prefixes }),
      ...(operation.get("x-amazon-apigateway-integration").exists && { integrated: true }),
    };
    return declaredSummary({
      kind: "handler",
      name,
      file: label,
      range: linesOf(written, listed),
      binding: { transport: "http", semantics: { name: "rest", method: verb, path }, recognition: "openapi" },
      inputs,
      transitions: responses.map((response) => transitionOf(name, response)),
      gaps: responses.length > 0 ? [] : [NO_RESPONSES],
      ...(definitions.length > 0 && { definitions: Object.fromEntries(definitions) }),
      metadata: { http },
    });
  }

  const paths = references.follow(root.get("paths")).entries();
  return paths.flatMap(([path, listed]) => {
    if (!path.startsWith("/")) return [];
    const item = references.follow(listed);
    return item
      .entries()
      .filter(([method, operation]) => (METHODS.has(method) || method === ANY_METHOD) && operation.isMap)
      .map(([method]) => summarize(path.replace(/[?#].*/, ""), method, item, listed));
  });
}

const NO_RESPONSES: BehavioralSummary["gaps"][number] = {
  type: "unreadOutcome",
  conditions: [],
  consequence: "unknown",
  description: "The operation declares no responses",
};

function contractOf(responses: Response[]): NonNullable<Metadata["http"]>["declaredContract"] {
  const ranges = responses.filter(isRange).map(({ spec, body }) => ({ ...rangeOf(spec), body }));
  const fallback = responses.find(({ spec }) => spec === "DEFAULT");
  return {
    framework: "openapi",
    responses: responses.filter(isLiteral).map(({ spec, body }) => ({ statusCode: Number(spec), body })),
    ...(ranges.length > 0 && { responseRanges: ranges }),
    ...(fallback && { defaultResponse: { body: fallback.body } }),
    provenance: "independent",
  };
}

function transitionOf(name: string, response: Response): Transition {
  const { spec, body, lines } = response;
  const statusCode = isLiteral(response) ? ({ type: "literal", value: Number(spec) } as const) : null;
  const output = { type: "response", statusCode, body, headers: {} } as const;
  return {
    id: transitionId(name, output, statusCode ? [] : [{ text: spec, positive: true }]),
    conditions: [],
    output,
    effects: [],
    location: lines,
    isDefault: spec === "DEFAULT",
    ...(isRange(response) && { metadata: { http: { statusRange: rangeOf(spec) } } }),
  };
}

const isLiteral = ({ spec }: Response): boolean => /^\d+$/.test(spec);
const isRange = ({ spec }: Response): boolean => spec.endsWith("XX");

function rangeOf(spec: string): { min: number; max: number; spec: string } {
  const min = Number(spec[0]) * 100;
  return { min, max: min + 99, spec };
}

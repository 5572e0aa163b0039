import { z } from "zod";

const DerivationSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("propertyAccess"), property: z.string() }),
  z.object({ type: z.literal("methodCall"), method: z.string(), args: z.array(z.string()) }),
  z.object({ type: z.literal("destructured"), field: z.string() }),
  z.object({ type: z.literal("awaited") }),
  z.object({ type: z.literal("indexAccess"), index: z.union([z.string(), z.number()]) }),
]);
export type Derivation = z.infer<typeof DerivationSchema>;

export type ValueRef =
  | { type: "input"; inputRef: string; path: string[] }
  | { type: "dependency"; name: string; accessChain: string[] }
  | { type: "derived"; from: ValueRef; derivation: Derivation }
  | { type: "literal"; value: string | number | boolean | null }
  | { type: "state"; name: string }
  | { type: "unresolved"; sourceText: string };

export const ValueRefSchema: z.ZodType<ValueRef> = z
  .lazy(() =>
    z.discriminatedUnion("type", [
      z.object({ type: z.literal("input"), inputRef: z.string(), path: z.array(z.string()) }),
      z.object({ type: z.literal("dependency"), name: z.string(), accessChain: z.array(z.string()) }),
      z.object({ type: z.literal("derived"), from: ValueRefSchema, derivation: DerivationSchema }),
      z.object({ type: z.literal("literal"), value: z.union([z.string(), z.number(), z.boolean(), z.null()]) }),
      z.object({ type: z.literal("state"), name: z.string() }),
      z.object({ type: z.literal("unresolved"), sourceText: z.string() }),
    ]),
  )
  .meta({ id: "ValueRef" });

const ComparisonSchema = z.enum(["eq", "neq", "gt", "gte", "lt", "lte"]);
export type Comparison = z.infer<typeof ComparisonSchema>;

const OpaqueReasonSchema = z.enum(["complexExpression", "externalFunction", "dynamicValue", "unsupportedSyntax"]);

export type Predicate =
  | { type: "nullCheck"; subject: ValueRef; negated: boolean }
  | { type: "truthinessCheck"; subject: ValueRef; negated: boolean }
  | { type: "comparison"; left: ValueRef; op: Comparison; right: ValueRef }
  | { type: "typeCheck"; subject: ValueRef; expectedType: string }
  | { type: "propertyExists"; subject: ValueRef; property: string; negated: boolean }
  | { type: "compound"; op: "and" | "or"; operands: Predicate[] }
  | { type: "negation"; operand: Predicate }
  | { type: "call"; callee: string; args: ValueRef[] }
  | { type: "opaque"; sourceText: string; reason: z.infer<typeof OpaqueReasonSchema> };

export const PredicateSchema: z.ZodType<Predicate> = z
  .lazy(() =>
    z.discriminatedUnion("type", [
      z.object({ type: z.literal("nullCheck"), subject: ValueRefSchema, negated: z.boolean() }),
      z.object({ type: z.literal("truthinessCheck"), subject: ValueRefSchema, negated: z.boolean() }),
      z.object({ type: z.literal("comparison"), left: ValueRefSchema, op: ComparisonSchema, right: ValueRefSchema }),
      z.object({ type: z.literal("typeCheck"), subject: ValueRefSchema, expectedType: z.string() }),
      z.object({
        type: z.literal("propertyExists"),
        subject: ValueRefSchema,
        property: z.string(),
        negated: z.boolean(),
      }),
      z.object({ type: z.literal("compound"), op: z.enum(["and", "or"]), operands: z.array(PredicateSchema) }),
      z.object({ type: z.literal("negation"), operand: PredicateSchema }),
      z.object({ type: z.literal("call"), callee: z.string(), args: z.array(ValueRefSchema) }),
      z.object({ type: z.literal("opaque"), sourceText: z.string(), reason: OpaqueReasonSchema }),
    ]),
  )
  .meta({ id: "Predicate" });

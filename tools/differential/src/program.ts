// A handler in no particular language. Its inputs are the query parameters `a`, `b` and `c`.
import fc from "fast-check";

export const PARAMETERS = ["a", "b", "c"] as const;
export const VALUES = ["x", "y"] as const;
type Parameter = (typeof PARAMETERS)[number];

export type Condition =
  | { is: "given"; name: Parameter }
  | { is: "equal" | "unequal"; name: Parameter; value: string }
  /** The parameter equals the item of the innermost loop. */
  | { is: "item"; name: Parameter }
  | { is: "flag" }
  | { is: "code"; status: number }
  | { is: "not"; of: Condition }
  | { is: "and" | "or"; left: Condition; right: Condition };

export type Status = number | "code" | { when: Condition; first: number; second: number };

export type Statement =
  | { do: "send" | "sendThroughHelper"; status: Status; field: string }
  | { do: "throw"; status: number }
  | { do: "setCode"; status: Status }
  | { do: "setFlag"; to: Condition }
  | { do: "callHelper" }
  | { do: "if"; when: Condition; first: Statement[]; second: Statement[] }
  | { do: "switch"; name: Parameter; arms: Statement[][]; fallsThrough: boolean }
  | { do: "loop"; body: Statement[]; leave: "break" | "continue"; when: Condition }
  | { do: "try"; body: Statement[]; recover: Statement[]; rethrowsUnless?: number; finally: Statement[] };

export interface Program {
  /** Throws, or returns the status that it was going to send. */
  helper: Statement[];
  middleware: Statement[][];
  handler: Statement[];
  hasErrorHandler: boolean;
}

const parameter = fc.constantFrom(...PARAMETERS);
const status = fc.constantFrom(200, 201, 202, 400, 403, 404, 409);
const failure = fc.constantFrom(401, 404, 410, 422);

function condition(depth: number): fc.Arbitrary<Condition> {
  const simple = fc.oneof(
    fc.record({ is: fc.constantFrom("given" as const, "item" as const), name: parameter }),
    fc.record({
      is: fc.constantFrom("equal" as const, "unequal" as const),
      name: parameter,
      value: fc.constantFrom(...VALUES),
    }),
    fc.oneof(fc.constant({ is: "flag" as const }), fc.record({ is: fc.constant("code" as const), status })),
  );
  if (depth === 0) return simple;
  const inner = condition(depth - 1);
  return fc.oneof(
    { arbitrary: simple, weight: 3 },
    fc.record({ is: fc.constant("not" as const), of: inner }),
    fc.record({ is: fc.constantFrom("and" as const, "or" as const), left: inner, right: inner }),
  );
}

const when = condition(2);
const anyStatus: fc.Arbitrary<Status> = fc.oneof(
  status,
  fc.constant("code" as const),
  fc.record({ when, first: status, second: status }),
);
const assignment: fc.Arbitrary<Statement> = fc.oneof(
  fc.record({ do: fc.constant("setCode" as const), status: anyStatus }),
  fc.record({ do: fc.constant("setFlag" as const), to: when }),
);
const ending: fc.Arbitrary<Statement> = fc.oneof(
  fc.record({
    do: fc.constantFrom("send" as const, "sendThroughHelper" as const),
    status: anyStatus,
    field: fc.constantFrom("id", "name", "error"),
  }),
  fc.record({ do: fc.constant("throw" as const), status: failure }),
);

function statements(depth: number): fc.Arbitrary<Statement[]> {
  const plain = fc.oneof(assignment, fc.constant<Statement>({ do: "callHelper" }));
  if (depth === 0) return fc.array(plain, { maxLength: 2 });
  const inner = fc
    .tuple(statements(depth - 1), fc.option(ending, { freq: 2 }))
    .map(([some, last]) => (last ? [...some, last] : some));
  const statement: fc.Arbitrary<Statement> = fc.oneof(
    plain,
    {
      weight: 3,
      arbitrary: fc.record({
        do: fc.constant("if" as const),
        when,
        first: inner,
        second: fc.oneof(fc.constant<Statement[]>([]), inner),
      }),
    },
    fc.record({
      do: fc.constant("switch" as const),
      name: parameter,
      arms: fc.array(inner, { minLength: 3, maxLength: 3 }),
      fallsThrough: fc.boolean(),
    }),
    fc.record({
      do: fc.constant("loop" as const),
      body: statements(depth - 1),
      leave: fc.constantFrom("break" as const, "continue" as const),
      when,
    }),
    fc.record({
      do: fc.constant("try" as const),
      body: inner,
      recover: inner,
      rethrowsUnless: fc.option(failure, { nil: undefined }),
      finally: fc.array(assignment, { maxLength: 1 }),
    }),
  );
  return fc.array(statement, { maxLength: depth === 1 ? 2 : 3 });
}

export const programs: fc.Arbitrary<Program> = fc.record({
  helper: statements(1),
  // Some requests get past each one, or the handler would never run.
  middleware: fc.array(
    fc
      .tuple(parameter, statements(1))
      .map(([name, first]): Statement[] => [{ do: "if", when: { is: "given", name }, first, second: [] }]),
    { maxLength: 2 },
  ),
  handler: fc.oneof(statements(2), statements(2), statements(3)),
  hasErrorHandler: fc.boolean(),
});

export type Query = Partial<Record<Parameter, string>>;

/** Every combination of the parameters and their values, absence included. */
export const QUERIES: readonly Query[] = PARAMETERS.reduce<Query[]>(
  (queries, name) => queries.flatMap((query) => [query, ...VALUES.map((value) => ({ ...query, [name]: value }))]),
  [{}],
);

import type { Condition, Statement, Status } from "./program.js";

type Of<Kind> = Extract<Statement, { do: Kind }>;
export type Block = (statements: readonly Statement[]) => string[];

/** How one language and framework spell each construct, for one kind of function. */
export interface Dialect {
  readonly operators: { and: string; or: string; not: string; equal: string; unequal: string };
  parameter(name: string): string;
  ternary(test: string, first: number, second: number): string;
  send(status: string, field: string, throughHelper: boolean): string;
  raise(status: number): string;
  /** Absent in the helper itself. */
  readonly callHelper?: string;
  assign(name: string, value: string): string;
  truth(test: string): string;
  if(test: string, first: string[], second: string[]): string[];
  switch(subject: string, arms: string[][], fallsThrough: boolean): string[];
  loop(item: string, body: string[]): string[];
  readonly leave: Record<"break" | "continue", string>;
  try(statement: Of<"try">, block: Block): string[];
}

export function indent(lines: readonly string[]): string[] {
  return lines.map((line) => `  ${line}`);
}

/** `loops` is how many loops enclose the statements. */
export function print(dialect: Dialect, statements: readonly Statement[], loops = 0): string[] {
  const block: Block = (inner) => print(dialect, inner, loops);
  const test = (condition: Condition, depth = loops): string => printCondition(dialect, condition, depth);
  const value = (status: Status): string =>
    typeof status === "object" ? dialect.ternary(test(status.when), status.first, status.second) : String(status);
  return statements.flatMap((statement): string[] => {
    switch (statement.do) {
      case "throw":
        return [dialect.raise(statement.status)];
      case "setCode":
        return [dialect.assign("code", value(statement.status))];
      case "setFlag":
        return [dialect.assign("flag", dialect.truth(test(statement.to)))];
      case "callHelper":
        return dialect.callHelper ? [dialect.assign("code", dialect.callHelper)] : [];
      case "if":
        return dialect.if(test(statement.when), block(statement.first), block(statement.second));
      case "switch":
        return dialect.switch(dialect.parameter(statement.name), statement.arms.map(block), statement.fallsThrough);
      case "loop": {
        const leave = dialect.if(test(statement.when, loops + 1), [dialect.leave[statement.leave]], []);
        return dialect.loop(`item${loops + 1}`, [...leave, ...print(dialect, statement.body, loops + 1)]);
      }
      case "try":
        return dialect.try(statement, block);
      default:
        return [dialect.send(value(statement.status), statement.field, statement.do === "sendThroughHelper")];
    }
  });
}

function printCondition(dialect: Dialect, condition: Condition, loops: number): string {
  const { operators, parameter } = dialect;
  const inner = (each: Condition): string => `(${printCondition(dialect, each, loops)})`;
  switch (condition.is) {
    case "given":
      return parameter(condition.name);
    case "equal":
    case "unequal":
      return `${parameter(condition.name)} ${operators[condition.is]} "${condition.value}"`;
    case "item":
      return loops > 0 ? `${parameter(condition.name)} ${operators.equal} item${loops}` : parameter(condition.name);
    case "flag":
      return "flag";
    case "code":
      return `code ${operators.equal} ${condition.status}`;
    case "not":
      return `${operators.not}${inner(condition.of)}`;
    default:
      return `${inner(condition.left)} ${operators[condition.is]} ${inner(condition.right)}`;
  }
}

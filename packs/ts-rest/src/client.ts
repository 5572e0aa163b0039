import { type PackContext, queryResult, type Value } from "@suss/extractor";
import { mapRoutes } from "./contract.js";

const QUERY_HOOKS = ["useQuery", "useSuspenseQuery", "createQuery"];
/** These make their own arguments, or send them later. */
const OTHER_HOOKS = [
  "useInfiniteQuery",
  "useSuspenseInfiniteQuery",
  "createInfiniteQuery",
  "useMutation",
  "createMutation",
];

export function createClient(contract: Value, options: Value | undefined, context: PackContext): Value {
  return mapRoutes(contract, context, (route, name) =>
    context.native(name, ({ args: [input] }) => send(route, options, input, false, context)),
  );
}

/** The client for TanStack Query, whose hooks keep a failure in their result. */
export function createQueryClient(contract: Value, options: Value | undefined, context: PackContext): Value {
  return mapRoutes(contract, context, (route) => {
    const member = (name: string, run: (args: readonly Value[]) => Value): [string, Value] => [
      name,
      context.native(name, ({ args }) => run(args)),
    ];
    const query = (args: readonly Value[]): Value => {
      const input = queryInput(args, context);
      const result = queryResult(context, () => send(route, options, input, true, context));
      return args.some((each) => context.field(each, "select")) ? context.unknown() : result;
    };
    const sendUnread = (): Value => {
      queryResult(context, () => send(route, options, context.unknown(), true, context));
      return context.unknown();
    };
    return context.record(
      [
        ...["query", "mutate", "mutation"].map((name) =>
          member(name, ([input]) => send(route, options, input, false, context)),
        ),
        ...QUERY_HOOKS.map((name) => member(name, query)),
        ...OTHER_HOOKS.map((name) => member(name, sendUnread)),
      ],
      true,
    );
  });
}

/** Version 5 takes `{ queryKey, queryData }`. Earlier ones take the key, then the input or a function that gives it. */
function queryInput([first, second]: readonly Value[], context: PackContext): Value | undefined {
  if (first?.kind === "unknown" && !second) return first;
  const input = first?.kind === "object" ? context.get(first, "queryData") : second;
  return input?.kind === "function" ? context.call(input, { args: [context.unknown()] }) : input;
}

function send(
  route: Value,
  options: Value | undefined,
  input: Value | undefined,
  throws: boolean,
  context: PackContext,
): Value {
  const part = (name: string): Value | undefined => input && context.pick({ name, args: [input] }, `0.${name}`);
  return context.request({
    method: context.field(route, "method"),
    url: filledPath(context.get(route, "path"), context.field(input, "params"), context),
    baseUrl: context.field(options, "baseUrl"),
    body: part("body"),
    query: part("query"),
    response: { async: true, status: ["status"], body: ["body"], throws },
  });
}

function filledPath(path: Value, params: Value | undefined, context: PackContext): Value {
  const fill = (text: string): (string | Value)[] =>
    text
      .split(/:(\w+)\??/)
      .map((piece, index) => (index % 2 === 0 ? piece : context.get(params ?? context.unknown(), piece)));
  return context.text(context.parts(path).flatMap((part) => (typeof part === "string" ? fill(part) : part)));
}

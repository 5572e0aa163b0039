// What runs inside an example: expectations, predicate matchers and stubs.
import type { Call, PackContext, Row, Value } from "@suss/extractor";
import { GROUP, groupOf } from "./group.js";

const EXAMPLE = `${GROUP}()`;
const BUILT_IN =
  /^be_(an?|an?_\w+_of|kind_of|instance_of|between|false[y]?|falsey|nil|truthy|within)$|^have_(attributes|http_status)$/;

interface Matcher {
  readonly predicate?: Call;
  /** The methods that it replaces. */
  stubs?: readonly string[];
}

const subjects = new WeakMap<Value, Value>();
const matchers = new WeakMap<Value, Matcher>();

export const matcherRows: Row[] = [
  hook(`${EXAMPLE}.subject`, ({ receiver }, context) => {
    const described = groupOf(context.classOf(receiver))?.described;
    return described && context.call(described, { args: [] });
  }),
  hook(`${EXAMPLE}.{expect,allow,expect_any_instance_of,allow_any_instance_of}`, ({ args, block }, context) => {
    if (block)
      context.attempt(
        () => context.call(block, { args: [] }),
        () => undefined,
      );
    return target(args[0] ?? context.unknown(), context);
  }),
  hook(
    `${EXAMPLE}.is_expected`,
    ({ receiver }, context) => receiver && target(context.callMethod(receiver, "subject"), context),
  ),
  hook(
    `${EXAMPLE}.{should,should_not}`,
    (call, context) =>
      call.receiver && match({ ...call, receiver: context.callMethod(call.receiver, "is_expected") }, context),
  ),
  hook("<target>.{to,not_to,to_not}", match),
  hook(`${EXAMPLE}.{receive,receive_messages,receive_message_chain}`, ({ args, keywords }, context) => {
    const first = context.string(args[0]);
    return matcher({ stubs: first ? [first] : [...(keywords?.keys() ?? [])] }, context);
  }),
  hook("<matcher>.*", ({ name, receiver }) => {
    const own = receiver && matchers.get(receiver);
    if (own && /^and_(call|wrap)_original$/.test(name)) own.stubs = [];
    return receiver;
  }),
  hook(`${EXAMPLE}.{be_*,have_*}`, (call, context) => {
    const name = `${call.name.replace(/^be_(an?_)?/, "").replace(/^have_/, "has_")}?`;
    return matcher(
      BUILT_IN.test(call.name) ? {} : { predicate: { name, args: call.args, keywords: call.keywords } },
      context,
    );
  }),
  hook(`${EXAMPLE}.stub_const`, ({ receiver, args }, context) => {
    const name = context.string(args[0]);
    if (name) context.annotate("test", { mocks: [{ name }] });
    return receiver;
  }),
  hook(`${EXAMPLE}.{skip,pending}`, (_, context) => {
    context.annotate("test", { skipped: true });
    return context.literal(null);
  }),
  hook(`${EXAMPLE}.aggregate_failures`, ({ block }, context) => block && context.call(block, { args: [] })),
];

function hook(on: string, run: (call: Call, context: PackContext) => Value | undefined): Row {
  return { type: "call", on, run };
}

function target(subject: Value, context: PackContext): Value {
  const value = context.kind("target");
  subjects.set(value, subject);
  return value;
}

function matcher(own: Matcher, context: PackContext): Value {
  const value = context.kind("matcher");
  matchers.set(value, own);
  return value;
}

function match({ receiver, args: [given] }: Call, context: PackContext): Value {
  const subject = receiver && subjects.get(receiver);
  const { predicate, stubs = [] } = (given && matchers.get(given)) ?? {};
  if (subject && predicate) context.callMethod(subject, predicate.name, predicate);
  const cls = subject?.kind === "class" ? subject : context.classOf(subject);
  const owner = context.nameOf(cls);
  const mocks = stubs.map((method) => ({ name: method === "new" ? owner : `${owner}.${method}` }));
  if (owner && mocks.length > 0) context.annotate("test", { mocks });
  return context.literal(true);
}

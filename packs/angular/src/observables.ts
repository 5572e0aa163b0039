// A request's observable emits once or fails, so a promise stands for it. https://rxjs.dev/guide/operators
import type { Call, PackContext, Row, Value } from "@suss/extractor";

const RXJS = "{rxjs,rxjs/operators}";
const MAPS = `${RXJS}.{map,switchMap,mergeMap,concatMap,exhaustMap}()`;
/** These change when the value comes, or what comes in place of a failure. */
const KEEPS = [
  `${RXJS}.{catchError,retry,retryWhen,finalize,timeout,delay,debounceTime,distinctUntilChanged}()`,
  `${RXJS}.{take,takeUntil,first,share,shareReplay}()`,
  "@angular/core/rxjs-interop.takeUntilDestroyed()",
  "@ngneat/until-destroy.untilDestroyed()",
];

export const observableRows: Row[] = [
  { type: "call", on: "global.Promise().pipe", run: pipe },
  { type: "call", on: "global.Promise().subscribe", run: subscribe },
  { type: "returns", on: "global.Promise().toPromise", value: "$receiver" },
  {
    type: "call",
    on: "rxjs.{firstValueFrom,lastValueFrom}",
    run: ({ args: [source] }) => (source?.kind === "promise" ? source : undefined),
  },
  { type: "call", on: "rxjs.forkJoin", run: join },
];

function pipe({ receiver, args }: Call, context: PackContext): Value | undefined {
  let source = receiver;
  for (const operator of args) source = source && apply(operator, source, context);
  return source ?? context.unknown();
}

/** Undefined after an operator that may give anything. */
function apply(operator: Value, source: Value, context: PackContext): Value | undefined {
  if (KEEPS.some((pattern) => context.is(operator, pattern))) return source;
  const callback = nextOf(context.madeBy(operator)?.args[0], context);
  if (context.is(operator, MAPS)) return callback && context.callMethod(source, "then", { args: [callback] });
  if (!context.is(operator, `${RXJS}.tap()`)) return undefined;
  const look = context.native("tap", ({ args }) => {
    if (callback) context.call(callback, { args });
    return args[0];
  });
  return context.callMethod(source, "then", { args: [look] });
}

function subscribe({ receiver, args: [observer] }: Call, context: PackContext): Value | undefined {
  const next = nextOf(observer, context);
  if (receiver && next) context.callMethod(receiver, "then", { args: [next] });
  return context.unknown();
}

function nextOf(observer: Value | undefined, context: PackContext): Value | undefined {
  const next = context.field(observer, "next") ?? observer;
  return next?.kind === "function" ? next : undefined;
}

function join({ args: [sources] }: Call, context: PackContext): Value | undefined {
  const emitted = (source: Value): Value => (source.kind === "promise" ? context.awaited(source) : context.unknown());
  const items = context.items(sources);
  if (items) return context.promise(() => context.list(items.map(emitted)));
  const fields = sources?.kind === "object" && !context.isOpen(sources) ? context.entries(sources) : undefined;
  return fields && context.promise(() => context.record(fields.map(([name, source]) => [name, emitted(source)])));
}

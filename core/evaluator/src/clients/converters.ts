import { holdsBody } from "../bodies/hand-offs.js";
import { lend } from "../interpret/lend.js";
import { callResult } from "../interpret/unknown-calls.js";
import { sourceOf } from "../project/places.js";
import type { Run } from "../run.js";
import { alternatives } from "../values/choice.js";
import type { Args, Fn, Val } from "../values/types.js";

const GOES_THROUGH_KEYS = /\b(keys|entries|mapKeys|items|each_with_object)\(|\btransform_keys\b|\bfor \([\w ]+ in /;
const CASES = /camel|snake|pascal|underscore/i;

/**
 * The result of a function that rebuilds a body key by key, as `camelizeKeys` does. It hands back a text or a number as it
 * is, so following it would show the body itself, under the old names.
 */
export function convertedBody(run: Run, fn: Fn, call: Args): Val | undefined {
  const [given] = call.args;
  if (!given || !alternatives(given).some((each) => holdsBody(run, each))) return undefined;
  const source = sourceOf(fn);
  if (!GOES_THROUGH_KEYS.test(source) || !(CASES.test(`${fn.node.name} ${source}`) || callsItself(fn, source)))
    return undefined;
  lend(run, fn, call);
  return callResult(run, call);
}

function callsItself({ node: { name } }: Fn, source: string): boolean {
  const called = source.slice(source.indexOf("(")).matchAll(/[\w$]+(?=\()/g);
  return Array.from(called).some(([each]) => each === name);
}

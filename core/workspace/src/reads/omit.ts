import type { ContractRead, Read } from "../config/schema.js";
import { emptyResult, type ReadResult, summaryFileOf } from "./result.js";

type ContractResult = ReadResult & { read: ContractRead };

/** Of the contracts that suss picked itself, leaves out those that gave nothing or that another one includes. */
export function omitNeedless(results: readonly ReadResult[], isPicked: (read: Read) => boolean): ReadResult[] {
  const contracts = results.filter(
    (result): result is ContractResult => result.read.kind === "contract" && isPicked(result.read),
  );
  const reasons = new Map<ReadResult, string>();
  for (const [index, result] of contracts.entries()) {
    // Where two include each other, the first stays.
    const container = contracts.find(
      (other, at) => includes(other, result) && (at < index || !includes(result, other)),
    );
    if (container) reasons.set(result, `is part of ${container.read.file}`);
    else if (result.count === 0 && !result.failure) reasons.set(result, "declares no boundary");
  }
  return results.map((result) =>
    reasons.has(result) ? { ...emptyResult(result.read), omitted: reasons.get(result) } : result,
  );
}

function includes(outer: ContractResult, inner: ContractResult): boolean {
  return (
    outer !== inner &&
    outer.count > 0 &&
    outer.read.from === inner.read.from &&
    Object.hasOwn(outer.inputs, inner.read.file) &&
    // A reader may open a file only to find that it is a contract of its own.
    (declaresIn(outer, inner.read.file) || !declaresIn(inner, inner.read.file))
  );
}

function declaresIn(result: ReadResult, file: string): boolean {
  return result.count > 0 && summaryFileOf(result).includes(JSON.stringify(file).slice(1, -1));
}

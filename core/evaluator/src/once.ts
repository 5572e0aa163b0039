export function once<Result>(compute: () => Result): () => Result {
  let pending: (() => Result) | undefined = compute;
  let result: Result;
  return () => {
    if (pending) {
      result = pending();
      pending = undefined;
    }
    return result;
  };
}

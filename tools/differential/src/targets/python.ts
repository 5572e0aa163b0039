import fastapiPack from "@suss/pack-fastapi";
import { type Dialect, indent, print } from "../print.js";
import type { Statement } from "../program.js";
import { runWith } from "./interpreter.js";
import type { Target } from "./target.js";

const suite = (lines: readonly string[]): string[] => indent(lines.length > 0 ? lines : ["pass"]);

const PYTHON: Dialect = {
  operators: { and: "and", or: "or", not: "not ", equal: "==", unequal: "!=" },
  parameter: (name) => name,
  ternary: (test, first, second) => `(${first} if (${test}) else ${second})`,
  send: (status, field, throughHelper) =>
    throughHelper
      ? `return reply(status=${status}, ${field}=1)`
      : `return JSONResponse({"${field}": 1}, status_code=${status})`,
  raise: (status) => `raise HTTPException(${status})`,
  callHelper: "helper(a, b, c)",
  assign: (name, value) => `${name} = ${value}`,
  truth: (test) => `bool(${test})`,
  if: (test, first, second) => [
    `if ${test}:`,
    ...suite(first),
    ...(second.length > 0 ? ["else:", ...suite(second)] : []),
  ],
  switch: (subject, arms) => [
    `match ${subject}:`,
    ...indent(['"x"', '"y"', "_"].flatMap((pattern, at) => [`case ${pattern}:`, ...suite(arms[at] ?? [])])),
  ],
  loop: (item, body) => [`for ${item} in ["x", "y"]:`, ...suite(body)],
  leave: { break: "break", continue: "continue" },
  try: ({ body, recover, rethrowsUnless, finally: last }, block) => [
    "try:",
    ...suite(block(body)),
    "except HTTPException as error:",
    ...suite([...(rethrowsUnless ? [`if error.status_code != ${rethrowsUnless}:`, "  raise"] : []), ...block(recover)]),
    ...(last.length > 0 ? ["finally:", ...suite(block(last))] : []),
  ],
};

const QUERY = "a: str | None = None, b: str | None = None, c: str | None = None";

function define(head: string, dialect: Dialect, statements: readonly Statement[], last: string): string[] {
  return [head, ...indent(["code = 200", "flag = False", ...print(dialect, statements), last])];
}

/** A dependency cannot send, so it raises instead. */
export function fastapi(): Target {
  const dependency: Dialect = { ...PYTHON, send: (status) => `raise HTTPException(${status})` };
  return {
    packs: [fastapiPack],
    write: ({ helper, middleware, handler, hasErrorHandler }) => ({
      "app.py": [
        "from fastapi import Depends, FastAPI, HTTPException, Response",
        "from fastapi.responses import JSONResponse",
        "app = FastAPI()",
        "def reply(status, **body):\n  return JSONResponse(body, status)",
        ...define(
          "def helper(a, b, c):",
          { ...PYTHON, callHelper: undefined, send: (status) => `return ${status}` },
          helper,
          "return code",
        ),
        ...middleware.flatMap((statements, at) =>
          define(`async def guard${at}(${QUERY}):`, dependency, statements, "return None"),
        ),
        `@app.get("/run", dependencies=[${middleware.map((_, at) => `Depends(guard${at})`).join(", ")}])`,
        ...define(
          `async def run(response: Response, ${QUERY}):`,
          PYTHON,
          handler,
          'response.status_code = code; return {"flag": flag}',
        ),
        ...(hasErrorHandler
          ? [
              "@app.exception_handler(HTTPException)",
              "async def failed(request, error):",
              '  return JSONResponse({"error": 1}, 418 if error.status_code == 404 else error.status_code)',
            ]
          : []),
      ].join("\n"),
    }),
    run: runWith(process.env.PYTHON ?? "python3", "run_fastapi.py"),
  };
}

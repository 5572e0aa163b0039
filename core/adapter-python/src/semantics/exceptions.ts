import { table } from "./runtime.js";

const BUILTIN_BASES = table({
  "Exception KeyboardInterrupt SystemExit GeneratorExit": "BaseException",
  "ArithmeticError AssertionError AttributeError EOFError ImportError LookupError MemoryError NameError": "Exception",
  "OSError RuntimeError StopIteration StopAsyncIteration SyntaxError TypeError ValueError Warning": "Exception",
  "ZeroDivisionError OverflowError FloatingPointError": "ArithmeticError",
  "KeyError IndexError": "LookupError",
  ModuleNotFoundError: "ImportError",
  "NotImplementedError RecursionError": "RuntimeError",
  "ConnectionError FileExistsError FileNotFoundError IOError IsADirectoryError PermissionError TimeoutError": "OSError",
  "BrokenPipeError ConnectionAbortedError ConnectionRefusedError ConnectionResetError": "ConnectionError",
  UnicodeError: "ValueError",
  "UnicodeDecodeError UnicodeEncodeError": "UnicodeError",
});

export function exceptionBase(path: string): string | undefined {
  if (/^json\.(decoder\.)?JSONDecodeError$/.test(path)) return "builtins.ValueError";
  const base = BUILTIN_BASES.get(/^builtins\.(\w+)$/.exec(path)?.[1] ?? "");
  return base && `builtins.${base}`;
}

import { BUILTINS } from "./builtins.js";
import { exceptionBase } from "./exceptions.js";

const OTHER_BUILTINS =
  /^(__\w+__|BaseException|bytes|bytearray|object|open|property|super|type|Ellipsis|NotImplemented)$/;
const OF_TYPING =
  /^(Annotated|Any|Callable|ClassVar|Dict|Final|Generic|Iterable|List|Literal|Mapping|NamedTuple|Optional|Sequence|Set|Tuple|Type|TypedDict|TypeVar|TYPE_CHECKING|Union|cast)$/;

/** Which of the libraries after `from … import *` a name may be from. A built-in is taken to stay one. */
export function starCandidates(name: string, libraries: readonly string[]): readonly string[] {
  if (BUILTINS.has(name) || OTHER_BUILTINS.test(name) || exceptionBase(`builtins.${name}`)) return [];
  if (libraries.includes("typing") && OF_TYPING.test(name)) return ["typing"];
  return libraries.filter((library) => library !== "typing");
}

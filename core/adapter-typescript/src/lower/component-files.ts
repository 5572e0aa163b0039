import { isPageTemplate, isScriptTemplate } from "../files.js";
import { withoutInterpolation, withoutTags } from "./page-templates.js";

const COMPONENT_FILE = /\.(vue|svelte|astro)$/;
const FRONT_MATTER = /^(\s*---[^\S\n]*\n)([\s\S]*?)^---/m;
const COMMENT_OR_SCRIPT = /<!--[\s\S]*?-->|(<script(?:\s(?:"[^"]*"|'[^']*'|[^"'>])*)?(?<!\/)>)([\s\S]*?)<\/script\s*>/g;
const INDENTED_PAGE = /\.(slim|haml)$/;
/** The line that opens a script, and the lines below it that are blank or indented further. */
const INDENTED_SCRIPT = /^(([ \t]*)(?:javascript:|:javascript)[ \t]*\r?\n)((?:(?:\2[ \t].*|[ \t]*)(?:\r?\n|$))+)/gm;
const DATA_BLOCK = /\stype=["']?(?!module|text\/(?:java|type)script)\w/;

/** The code of a file. In a component or a page, the markup is blanked so that the scripts keep their offsets. */
export function scriptOf(path: string, text: string): { code: string; extension: string } {
  if (isScriptTemplate(path, text)) return { code: withoutTags(text), extension: "js" };
  const isPage = isPageTemplate(path);
  if (!isPage && !COMPONENT_FILE.test(path)) return { code: text, extension: path.slice(path.lastIndexOf(".") + 1) };
  let code = "";
  let extension = "ts";
  const keep = (start: number, script: string): void => {
    if (start < code.length) return;
    code += `${" ".repeat(Math.max(0, start - code.length - 2))}\n;`.slice(code.length - start) + script;
  };
  if (INDENTED_PAGE.test(path)) {
    for (const { 1: opening = "", 3: script = "", index } of text.matchAll(INDENTED_SCRIPT))
      keep(index + opening.length, withoutInterpolation(script));
    return { code, extension };
  }
  const front = path.endsWith(".astro") ? FRONT_MATTER.exec(text) : null;
  if (front?.index === 0) keep(front[1]?.length ?? 0, front[2] ?? "");
  for (const { 1: tag, 2: script, index } of text.matchAll(COMMENT_OR_SCRIPT)) {
    if (!tag || !script || DATA_BLOCK.test(tag)) continue;
    if (/\slang=["']?[jt]sx/.test(tag)) extension = "tsx";
    keep(index + tag.length, isPage ? withoutTags(script) : script);
  }
  return { code, extension };
}

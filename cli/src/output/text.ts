import { styleText } from "node:util";
import { indent } from "@suss/documents";

export { counted, indent, paragraphs, printable } from "@suss/documents";

type Style = "bold" | "dim" | "red" | "yellow" | "green" | "cyan";
export type Paint = (style: Style, text: string) => string;

export const plain: Paint = (_, text) => text;

export function isTerminal(stream: NodeJS.WriteStream): boolean {
  return stream.isTTY === true && process.env.TERM !== "dumb";
}

export function paintFor(stream: NodeJS.WriteStream): Paint {
  return isTerminal(stream) && !process.env.NO_COLOR ? (style, text) => styleText(style, text, { stream }) : plain;
}

/** A title over its lines, or nothing when there are none. */
export function section(title: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? [title, ...indent(lines)] : [];
}

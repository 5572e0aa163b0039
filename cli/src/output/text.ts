import { styleText } from "node:util";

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

/** Spells out what could move the cursor, start a line or reorder text, since names and paths come from the project. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu, (character) =>
    character === "\n" ? "\\n" : `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** `1 boundary`, `2 boundaries`. */
export function counted(count: number, noun: string): string {
  return `${count} ${count === 1 ? noun : `${noun.replace(/(?<![aeiou])y$/, "ie")}s`}`;
}

export function indent(lines: readonly string[], by = "  "): string[] {
  return lines.map((line) => line && by + line);
}

/** Joins the sections that have lines, with an empty line between each two. */
export function paragraphs(...sections: readonly (readonly string[])[]): string[] {
  return sections.filter((lines) => lines.length > 0).flatMap((lines, index) => (index ? ["", ...lines] : lines));
}

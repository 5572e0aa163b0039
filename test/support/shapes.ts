import type { TypeShape } from "@suss/behavioral-ir";

/** `?` is an unknown body, and `…` stands for more keys. */
export function spellShape(shape: TypeShape | null | undefined): string {
  if (shape?.type === "array") return `[${spellShape(shape.items)}]`;
  if (shape?.type === "union") return shape.variants.map(spellShape).join("|");
  if (shape?.type !== "record") return shape?.type === "undefined" ? "absent" : "?";
  const fields = Object.entries(shape.properties).map(([name, field]) =>
    `${name}:${spellShape(field)}`.replace(/:\?$/, ""),
  );
  return `{${[...fields, ...(shape.spreads ? ["…"] : [])].join(" ")}}`;
}

import { readFileSync } from "node:fs";
import path from "node:path";
import { readDocument, validate } from "@suss/documents";
import type { ResponseAccess } from "@suss/extractor";
import { z } from "zod";
import { namesIn } from "../files/top.js";

const FOLDER = "suss/stubs";

/** What a call to each system that a stub may name amounts to. */
export const SYSTEMS: Record<string, { messageBus?: string; defaultBus?: string; response?: ResponseAccess }> =
  JSON.parse(readFileSync(new URL("../../stub-systems.json", import.meta.url), "utf8"));

const name = z.string().regex(/^[^{}*,<>]+$/, "must be a plain name");
/** A draft leaves these blank, and its statement then says nothing. */
const blankOr = <Schema extends z.ZodType>(schema: Schema): z.ZodUnion<[Schema, z.ZodLiteral<"">]> =>
  z.union([schema, z.literal("")]);
const source = z.union([z.string(), z.strictObject({ at: z.int().min(0), field: z.string().optional() })]).optional();

const StubSchema = z.strictObject({
  package: name,
  authored: z.string().optional(),
  from: z.string().optional(),
  statements: z.array(
    z.discriminatedUnion("kind", [
      z.strictObject({ kind: z.literal("re-exports"), of: blankOr(name) }),
      z.strictObject({ kind: z.literal("extends-base"), class: name, extends: blankOr(name) }),
      z.strictObject({
        kind: z.literal("composes-decorator"),
        export: name,
        composes: z.strictObject({ module: name, name }),
      }),
      z.strictObject({
        kind: z.literal("performs-call"),
        export: name,
        system: z.enum(["", ...Object.keys(SYSTEMS)]),
        spec: z.strictObject({ subject: source, body: source, bus: source, method: source }),
      }),
    ]),
  ),
});

/** What a project says about a dependency whose source suss does not read. */
export type Stub = z.infer<typeof StubSchema>;

export function loadStubs(root: string): Stub[] {
  return namesIn(path.join(root, FOLDER))
    .filter((file) => /\.(ya?ml|json)$/i.test(file))
    .map((file) => validate(readDocument(path.join(root, FOLDER, file), `${FOLDER}/${file}`), StubSchema));
}

/** The stubbed packages that stand for any of these libraries, so that using one is using the library. */
export function packagesWrapping(stubs: readonly Stub[], libraries: readonly string[] = []): string[] {
  const isOne = (target: string): boolean =>
    libraries.some((library) => target.startsWith(library) && /^([./:]|$)/.test(target.slice(library.length)));
  return stubs
    .filter(({ statements }) =>
      statements.some((each) => {
        if (each.kind === "performs-call") return false;
        return isOne(
          each.kind === "re-exports" ? each.of : each.kind === "extends-base" ? each.extends : each.composes.module,
        );
      }),
    )
    .map((stub) => stub.package);
}

import { z } from "zod";

/** The version of the plugin API that this release implements. */
export const API_VERSION = 1;

const names = z.array(z.string());

/** The `sussPlugin` field of a plugin's package.json. Discovery reads it and imports nothing. */
export const PluginManifestSchema = z.strictObject({
  apiVersion: z.int(),
  kind: z.enum(["pack", "contract"]),
  /** What `-f`, `--from` and `suss.json` call it. */
  name: z.string().min(1),
  /** The language of a pack. */
  language: z.string().optional(),
  /** It is on in a project that depends on any of these packages. */
  dependencies: names.optional(),
  /** Globs. A pack is on in a project that has such a file. A reader is offered each one. */
  files: names.optional(),
  /**
   * Regular expressions. A pack is on when the project's own source, tests aside, matches one.
   * A reader is offered only the files whose text matches one.
   */
  contents: names.optional(),
  /** For a pack that makes no project on its own, and joins each read in its language. */
  companion: z.boolean().optional(),
  /**
   * Makes it a pack for tests, which is on only when it is named or a PRD lists a test. The globs are its files of
   * test cases. Those that no PRD lists are then left out of the read.
   */
  tests: names.optional(),
});
export type PluginManifest = z.infer<typeof PluginManifestSchema>;

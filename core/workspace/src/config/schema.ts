import { z } from "zod";
import { LANGUAGES } from "../plan/ecosystems.js";

const name = z.string().min(1);
const address = z.string().trim().min(1);
/** A config that was written on Windows must work everywhere. */
const path = name.overwrite((text) => text.replaceAll("\\", "/"));
/** As in a `.gitignore`, a leading slash is the root. A backslash before punctuation is an escape. */
const fromRoot = name.overwrite((text) => text.replace(/\\(?=[\w*]|$)/g, "/").replace(/^\/(?=.)/, ""));
const baseUrls = z
  .array(address)
  .overwrite((urls) =>
    urls.flatMap((url) => (/^[\w.-]+(:\d+)?(\/|$)/.test(url) ? [`https://${url}`, `http://${url}`] : url)),
  );
const options = z.record(z.string(), z.unknown());

const ExtractReadSchema = z.strictObject({
  kind: z.literal("extract"),
  language: z.enum(LANGUAGES),
  dir: path.optional().describe("Only the files below this folder are read."),
  project: path.optional().describe("A tsconfig or jsconfig file. Only the files that it includes are read."),
  files: z.array(path).optional().describe("Only these files are read."),
  tests: z.array(path).optional().describe("Of the files of test cases, only these are read."),
  packs: z.array(name).min(1).describe("Each is a pack's name, or NAME=FILE for a pack with a config file."),
});
export type ExtractRead = z.infer<typeof ExtractReadSchema>;

const ContractReadSchema = z.strictObject({
  kind: z.literal("contract"),
  from: name.describe("The name of a contract reader."),
  file: path.describe("A file, a folder or a URL."),
  options: options.optional(),
});
export type ContractRead = z.infer<typeof ContractReadSchema>;

/** One pass over one project's source, or over one contract. Paths start at the root. */
export type Read = ExtractRead | ContractRead;

export const ConfigSchema = z.strictObject({
  $schema: z.string().optional(),
  version: z.literal(1).optional(),
  read: z
    .array(z.discriminatedUnion("kind", [ExtractReadSchema, ContractReadSchema]))
    .optional()
    .describe("What to read. Without it, suss finds the projects and contracts itself."),
  exclude: z.array(fromRoot).optional().describe("Globs for files and folders that no read starts from."),
  plugins: z.array(name).optional().describe("Packages or local paths that hold a pack or a contract reader."),
  options: z.record(z.string(), options).optional().describe("Options for each pack or reader, by its name."),
  hosts: z
    .array(address)
    .optional()
    .describe("Public hosts that this project serves. *.example.com covers every subdomain."),
  services: z
    .array(z.strictObject({ name, root: fromRoot, urls: baseUrls }))
    .optional()
    .describe("Calls to these base URLs go to the routes under root."),
  modules: z
    .array(
      z.strictObject({
        name: z.string().regex(/^[\w.-]+$/, "may hold only letters, digits, _, - and ."),
        root: path,
        public: z.union([path, z.array(path)]).optional(),
      }),
    )
    .optional(),
});
export type Config = z.infer<typeof ConfigSchema>;

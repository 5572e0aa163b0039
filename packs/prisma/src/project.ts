import { posix } from "node:path";
import type { PackContext } from "@suss/extractor";

/** The little that every read needs from the schemas, which is found without parsing them. */
interface Project {
  system: string | null;
  /** The declarations of each model, by its name in lower case. */
  models: Map<string, { name: string; file: string }[]>;
  /** The folders that the client is generated into. */
  outputs: string[];
  /** The fields that `$extends` adds to results. */
  computed: Set<string>;
  /** The fields that a client is made to leave out, as `model.field` with the model in lower case. */
  omitted: Set<string>;
}

const projects = new WeakMap<PackContext, Project>();

export function projectOf(context: PackContext): Project {
  const project = projects.get(context) ?? readSchemas(context);
  projects.set(context, project);
  return project;
}

function readSchemas(context: PackContext): Project {
  const files = context.filesUnder(".").filter((file) => file.endsWith(".prisma"));
  const find = (pattern: RegExp): { file: string; value: string }[] =>
    files.flatMap((file) =>
      [...(context.readText(file) ?? "").matchAll(pattern)].map(([, value = ""]) => ({ file, value })),
    );
  const providers = find(/^\s*datasource\s[^}]*?provider\s*=\s*"(\w+)"/gm);
  const [system = null, ...others] = new Set(
    providers.map(({ value }) => value.replace(/^(postgres|cockroachdb)$/, "postgresql")),
  );
  const outputs = find(/^\s*generator\s(?=[^}]*"prisma-client(?:-js)?")[^}]*?output\s*=\s*"([^"]+)"/gm);
  const models = new Map<string, { name: string; file: string }[]>();
  for (const { file, value } of find(/^\s*(?:model|view)\s+([^\s{]+)\s*\{/gm))
    models.set(value.toLowerCase(), [...(models.get(value.toLowerCase()) ?? []), { name: value, file }]);
  return {
    system: others.length === 0 ? system : null,
    models,
    outputs: outputs.map(({ file, value }) => posix.join(posix.dirname(file), value, ".")),
    computed: new Set(),
    omitted: new Set(),
  };
}

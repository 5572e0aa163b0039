import { posix } from "node:path";
import type { PackContext } from "@suss/extractor";

/** The little that the pack needs from the schemas. Their fields are the `prisma` reader's to declare. */
interface Project {
  system: string | null;
  /** In lower case. */
  models: Set<string>;
  /** The folders that the client is generated into. */
  outputs: string[];
  /** The fields that `$extends` adds to results. */
  computed: Set<string>;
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
  return {
    system: others.length === 0 ? system : null,
    models: new Set(find(/^\s*(?:model|view)\s+(\w+)/gm).map(({ value }) => value.toLowerCase())),
    outputs: outputs.map(({ file, value }) => posix.join(posix.dirname(file), value, ".")),
    computed: new Set(),
  };
}

import path from "node:path";
import type { CreateAdapter, LanguageAdapter, Module } from "@suss/syntax";
import { FileTree } from "../../files/tree.js";
import { LANGUAGES } from "../../plan/ecosystems.js";
import { RecordedFiles } from "../../reads/recorded-files.js";
import { NoAnswer } from "../answer.js";

/** A file of the project, and the way to the files that it imports. Paths start at the project's root. */
export interface Source {
  file: string;
  module(file: string): Module;
  resolve(specifier: string, from: string): { file: string } | { library: string } | undefined;
}

export async function openSource(root: string, typed: string): Promise<Source> {
  const tree = new FileTree(root);
  const wanted = typed.replaceAll("\\", "/").replace(/^\.\//, "");
  const matches = tree.own.includes(wanted) ? [wanted] : tree.own.filter((file) => file.endsWith(`/${wanted}`));
  const [file, ...others] = matches;
  if (!file)
    throw new NoAnswer(`The project has no file ${typed}. If it is in another folder, name that with --project.`);
  if (others.length > 0) throw new NoAnswer(`"${typed}" could be ${matches.length} files.`, matches);

  const files = new RecordedFiles(tree.top, tree.all);
  const fromTop = (own: string): string => path.posix.join(tree.base, own);
  const adapter = await adapterFor(fromTop(file), files);
  return {
    file,
    module: (own) => adapter.lower(fromTop(own), files.readText(fromTop(own)) ?? ""),
    resolve(specifier, from) {
      const found = adapter.resolve(specifier, fromTop(from));
      if ("file" in found) return { file: path.posix.relative(tree.base, found.file) };
      return "library" in found ? found : undefined;
    },
  };
}

async function adapterFor(file: string, files: RecordedFiles): Promise<LanguageAdapter> {
  for (const language of LANGUAGES) {
    const { createAdapter }: { createAdapter: CreateAdapter } = await import(`@suss/adapter-${language}`);
    const adapter = await createAdapter(files);
    if (adapter.isSource(file)) return adapter;
  }
  throw new NoAnswer(`${file} is in no language that suss reads.`);
}

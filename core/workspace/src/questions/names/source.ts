import path from "node:path";
import type { CreateAdapter, LanguageAdapter, Module } from "@suss/syntax";
import { FileTree } from "../../files/tree.js";
import { isSourceFile, LANGUAGES } from "../../plan/ecosystems.js";
import { RecordedFiles } from "../../reads/recorded-files.js";

/** A file of the project, and the way to the files that it imports. Paths start at the project's root. */
export interface Source {
  file: string;
  module(file: string): Module;
  resolve(specifier: string, from: string): { file: string } | { library: string } | undefined;
}

/** The project's source as neutral trees, for what summaries cannot answer. */
export class Sources {
  readonly #tree: FileTree;
  readonly #files: RecordedFiles;
  readonly #adapters = new Map<string, LanguageAdapter>();
  readonly #modules = new Map<string, Module>();

  constructor(root: string) {
    this.#tree = new FileTree(root);
    this.#files = new RecordedFiles(this.#tree.top, this.#tree.all, {});
  }

  /** The file with this path, or else those whose paths end with it. */
  named(typed: string): string[] {
    const wanted = typed.replaceAll("\\", "/").replace(/^\.\//, "");
    const { own } = this.#tree;
    return own.includes(wanted) ? [wanted] : own.filter((file) => file.endsWith(`/${wanted}`));
  }

  /** The source files that hold a name, in any case and with any separators. */
  mentioning(name: string): string[] {
    const pattern = new RegExp(name.split(/[\W_]+/).join("[\\W_]{0,2}"), "i");
    return this.#tree.own.filter((file) => isSourceFile(file) && pattern.test(this.#text(file)));
  }

  /** Undefined for a file in no language that suss reads. */
  async open(file: string): Promise<Source | undefined> {
    for (const language of LANGUAGES) {
      const adapter = await this.#adapter(language);
      if (!adapter.isSource(this.#fromTop(file))) continue;
      return {
        file,
        module: (own) => this.#module(adapter, own),
        resolve: (specifier, from) => {
          const found = adapter.resolve(specifier, this.#fromTop(from));
          if ("file" in found) return { file: path.posix.relative(this.#tree.base, found.file) };
          return "library" in found ? found : undefined;
        },
      };
    }
    return undefined;
  }

  async #adapter(language: string): Promise<LanguageAdapter> {
    const { createAdapter }: { createAdapter: CreateAdapter } = await import(`@suss/adapter-${language}`);
    const adapter = this.#adapters.get(language) ?? (await createAdapter(this.#files));
    this.#adapters.set(language, adapter);
    return adapter;
  }

  #module(adapter: LanguageAdapter, file: string): Module {
    const module = this.#modules.get(file) ?? adapter.lower(this.#fromTop(file), this.#text(file));
    this.#modules.set(file, module);
    return module;
  }

  #text(file: string): string {
    return this.#files.readText(this.#fromTop(file)) ?? "";
  }

  #fromTop(file: string): string {
    return path.posix.join(this.#tree.base, file);
  }
}

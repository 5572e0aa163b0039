// Folder listings and globs, answered from the project's file list. They are how many servers find their routes.
import { posix } from "node:path";
import type { Machine, Value } from "@suss/syntax";
import picomatch from "picomatch";
import { folderOf, join } from "../resolve/paths.js";
import { workingFolder } from "./modules.js";
import { type Builtin, type Builtins, named } from "./support.js";
import { stringOf } from "./urls.js";

/** While a request is served, a folder may hold anything, so only set-up is answered. */
function onPath(answer: (machine: Machine, path: string, options: Value | undefined) => Value | undefined): Builtin {
  return (machine, { args: [path, options] }) => {
    const written = path && !machine.inUnit ? machine.string(stringOf(machine, path)) : undefined;
    return (written !== undefined && answer(machine, projectPath(machine, written), options)) || machine.unknown();
  };
}

const readFolder = onPath((machine, folder, options) => {
  const isSet = (name: string): boolean =>
    machine.truth(machine.field(options, name) ?? machine.literal(false)) === true;
  const names = below(machine, folder).flatMap((file) => {
    const segments = file.split("/");
    return isSet("recursive")
      ? segments.map((_, index) => segments.slice(0, index + 1).join("/"))
      : segments.slice(0, 1);
  });
  if (names.length === 0) return undefined;
  const item = (name: string): Value =>
    isSet("withFileTypes") ? describe(machine, join(folder, name)) : machine.literal(name);
  return machine.list([...new Set(names)].map(item));
});

const readFolderThen: Builtin = (machine, call) => {
  const callback = call.args.at(-1);
  const names = callback?.kind === "function" ? readFolder(machine, call) : undefined;
  if (!callback || !names || (names.kind !== "list" && !machine.inUnit)) return undefined;
  machine.call(callback, { args: [machine.inUnit ? machine.unknown() : machine.literal(null), names] });
  return machine.literal(undefined);
};

const stat = onPath((machine, path) => (exists(machine, path) ? describe(machine, path) : undefined));

const glob: Builtin = (machine, { args: [patterns, options] }) => {
  const cwd = machine.field(options, "cwd");
  const folder = cwd ? machine.string(cwd) : ".";
  const found =
    folder !== undefined &&
    !machine.inUnit &&
    matches(machine, projectPath(machine, folder), patterns, machine.field(options, "ignore"));
  if (!found) return machine.unknown();
  const absolute = machine.primitive(machine.field(options, "absolute")) === true;
  return machine.list(found.map(({ file, name }) => machine.literal(absolute ? `/${file}` : name)));
};

/** fs-jetpack's search. A pattern with no slash fits at any depth. */
const findBelow = onPath((machine, folder, options) => {
  const patterns = machine.possibleItems(machine.field(options, "matching")).map((each) => machine.string(each) ?? "*");
  const fits = picomatch(patterns.length > 0 ? patterns : "*", { basename: true });
  const names = below(machine, folder).filter((name) => fits(name));
  return machine.list(names.map((name) => machine.literal(`/${join(folder, name)}`)));
});

const globModules: Builtin = (machine, { args: [patterns, options] }) => {
  const found = matches(machine, folderOf(machine.file), patterns, undefined);
  if (!found) return machine.unknown();
  const member = machine.string(machine.field(options, "import"));
  const load = (file: string): Value => (member ? machine.get(machine.module(file), member) : machine.module(file));
  const eager = machine.primitive(machine.field(options, "eager")) === true;
  return machine.record(
    found.map(({ file, name }) => [
      /^[./]/.test(name) ? name : `./${name}`,
      eager ? load(file) : machine.native("import", () => machine.promise(() => load(file))),
    ]),
  );
};

export const FILE_FUNCTIONS: Builtins = {
  ...named("fs.readdirSync fs/promises.readdir fs.promises.readdir", readFolder),
  "fs.readdir": readFolderThen,
  ...named("fs.statSync fs.lstatSync fs/promises.stat fs/promises.lstat fs.promises.stat fs.promises.lstat", stat),
  // A file that git ignores may exist all the same.
  "fs.existsSync": onPath((machine, path) => (exists(machine, path) ? machine.literal(true) : undefined)),
  ...named(
    "fs.globSync glob.sync glob.globSync glob.glob glob.glob.sync fast-glob.sync fast-glob.globSync fast-glob.glob",
    glob,
  ),
  ...named("globby.globby globby.globbySync globby.sync tinyglobby.glob tinyglobby.globSync", glob),
  ...named("fs-jetpack.find fs-jetpack.findAsync", findBelow),
  "global.importMeta.glob": globModules,
};

export function projectPath(machine: Machine, written: string): string {
  return join(posix.resolve(workingFolder(machine), written.replace(/^file:\/\//, "")));
}

/** The files below a folder, as paths from it. */
export function below(machine: Machine, folder: string): string[] {
  return machine.filesUnder(folder).map((file) => file.slice(folder === "" ? 0 : folder.length + 1));
}

function exists(machine: Machine, path: string): boolean {
  return machine.fileExists(path) || machine.filesUnder(path).length > 0;
}

function describe(machine: Machine, path: string): Value {
  const isFile = machine.fileExists(path);
  const answers = Object.entries({ isFile, isDirectory: !isFile, isSymbolicLink: false });
  const names = Object.entries({
    name: posix.basename(path),
    parentPath: `/${folderOf(path)}`,
    path: `/${folderOf(path)}`,
  });
  return machine.record(
    [
      ...answers.map(([name, answer]) => [name, machine.native(name, () => machine.literal(answer))] as const),
      ...names.map(([name, text]) => [name, machine.literal(text)] as const),
    ],
    true,
  );
}

function matches(
  machine: Machine,
  folder: string,
  patterns: Value | undefined,
  ignored: Value | undefined,
): { file: string; name: string }[] | undefined {
  const written = machine.possibleItems(patterns).map((pattern) => machine.string(pattern) ?? "");
  if (written.length === 0 || written.includes("")) return undefined;
  const anchored = (pattern: string): string => join(pattern.startsWith("/") ? "" : folder, pattern) || ".";
  const excluded = [
    ...written.filter((pattern) => pattern.startsWith("!")).map((pattern) => pattern.slice(1)),
    ...machine.possibleItems(ignored).flatMap((pattern) => machine.string(pattern) ?? []),
  ];
  return written
    .filter((pattern) => !pattern.startsWith("!"))
    .flatMap((pattern) => {
      const fits = picomatch(anchored(pattern), { ignore: excluded.map(anchored) });
      const files = machine.filesUnder(folderOf(picomatch.scan(anchored(pattern)).base)).filter((file) => fits(file));
      // A name that is given to `require` must stay a relative path.
      const start = pattern.startsWith("./") ? "./" : "";
      return files.map((file) => ({
        file,
        name: pattern.startsWith("/") ? `/${file}` : start + posix.relative(`/${folder}`, `/${file}`),
      }));
    });
}

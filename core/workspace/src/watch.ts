import { type FSWatcher, watch } from "node:fs";
import path from "node:path";
import type { Workspace } from "./workspace.js";

export interface WatchOptions {
  /** Called once the workspace has taken in a batch of changes. Calls never overlap. */
  onChange(paths: string[]): void | Promise<void>;
  /** Called for a config that no longer loads, a folder that cannot be watched, or an error in `onChange`. */
  onError(error: unknown): void;
  /** How long writes must pause before a batch ends. */
  quietMs?: number;
}

/**
 * Keeps a workspace up to date, until the returned function is called. It watches the folders that the workspace
 * lists, one by one: a recursive watch would also descend into installed packages and built output.
 */
export function watchWorkspace(workspace: Workspace, { onChange, onError, quietMs = 50 }: WatchOptions): () => void {
  const watchers = new Map<string, FSWatcher>();
  const pending = new Set<string>();
  let timer: NodeJS.Timeout | undefined;
  let batches = Promise.resolve();
  let isStopped = false;

  const notice = (file: string): void => {
    pending.add(file);
    clearTimeout(timer);
    timer = setTimeout(() => {
      batches = batches.then(takeBatch).catch(onError);
    }, quietMs);
  };

  const takeBatch = async (): Promise<void> => {
    const paths = [...pending];
    pending.clear();
    if (paths.length === 0 || isStopped) return;
    // A folder that was deleted and made again is another folder to the operating system.
    for (const changed of paths) unwatch(changed);
    try {
      await workspace.update(paths);
    } finally {
      // Files may have arrived in a new folder between its listing and the start of its watcher.
      while (!isStopped && watchFolders().length > 0) await workspace.update();
    }
    await onChange(paths.map((file) => path.relative(workspace.root, file)));
  };

  const unwatch = (folder: string): void => {
    watchers.get(folder)?.close();
    watchers.delete(folder);
  };

  const watchFolders = (): string[] => {
    const folders = new Set(workspace.folders);
    for (const folder of watchers.keys()) if (!folders.has(folder)) unwatch(folder);
    const added = [...folders].filter((folder) => !watchers.has(folder));
    for (const folder of added) {
      try {
        const watcher = watch(folder, (_, name) => notice(path.join(folder, name ?? "")));
        watchers.set(
          folder,
          watcher.on("error", () => notice(folder)),
        );
      } catch (error) {
        if (Object(error).code !== "ENOENT") throw error;
      }
    }
    return added.filter((folder) => watchers.has(folder));
  };

  watchFolders();
  return () => {
    isStopped = true;
    clearTimeout(timer);
    for (const folder of watchers.keys()) unwatch(folder);
  };
}

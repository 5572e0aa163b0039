import { execFile } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { onTestFinished, vi } from "vitest";
import { type Files, project, write } from "../../../core/workspace/test/project.js";

const PLUGIN = path.resolve(import.meta.dirname, "..");
const PATIENT = { SUSS_SUPERVISOR_EDIT_MS: "100000", SUSS_SUPERVISOR_STOP_MS: "100000" };

export interface Output {
  decision?: string;
  reason?: string;
  systemMessage?: string;
  hookSpecificOutput?: { hookEventName: string; additionalContext: string };
}

/** A project with suss installed, and a copy of the plugin somewhere else. */
export class Setting {
  readonly root: string;
  readonly plugin = project();

  constructor(files: Files, { isInstalled = true } = {}) {
    this.root = project(files);
    cpSync(PLUGIN, this.plugin, { recursive: true });
    onTestFinished(() => void (this.isRunning && this.kill()));
    if (!isInstalled) return;
    mkdirSync(path.join(this.root, "node_modules"));
    symlinkSync(path.resolve(PLUGIN, "../.."), path.join(this.root, "node_modules/suss"), "junction");
  }

  get address(): { pid: number; socket: string } {
    return JSON.parse(readFileSync(path.join(this.root, ".suss/live/server.json"), "utf8"));
  }

  get isRunning(): boolean {
    return this.has(".suss/live/server.json") && isAlive(this.address.pid);
  }

  has(file: string): boolean {
    return existsSync(path.join(this.root, file));
  }

  kill(): void {
    process.kill(this.address.pid, "SIGKILL");
  }

  session(id: string): Session {
    return new Session(this, id);
  }
}

/** Runs the commands of hooks.json as Claude Code does. A hook that exits with another code than 0 fails the test. */
class Session {
  constructor(
    private readonly setting: Setting,
    private readonly id: string,
  ) {}

  async send(event: string, fields: object = {}, env: object = {}): Promise<Output | undefined> {
    const { root, plugin } = this.setting;
    const { hooks } = JSON.parse(readFileSync(path.join(plugin, "hooks/hooks.json"), "utf8"));
    const { command, args } = hooks[event][0].hooks[0];
    const running = promisify(execFile)(
      command === "node" ? process.execPath : command,
      args.map((arg: string) => arg.replace("${CLAUDE_PLUGIN_ROOT}", plugin)),
      { cwd: root, env: { PATH: "", CLAUDE_PROJECT_DIR: root, CLAUDE_PLUGIN_ROOT: plugin, ...PATIENT, ...env } },
    );
    running.child.stdin?.end(
      JSON.stringify({ session_id: this.id, transcript_path: "", cwd: root, hook_event_name: event, ...fields }),
    );
    const { stdout, stderr } = await running;
    if (stderr) throw new Error(stderr);
    return stdout ? JSON.parse(stdout) : undefined;
  }

  start(): Promise<Output | undefined> {
    return this.send("SessionStart", { source: "startup" });
  }

  edit(file: string, content: string, env: object = {}): Promise<Output | undefined> {
    write(this.setting.root, { [file]: content });
    return this.send(
      "PostToolUse",
      { tool_name: "Write", tool_input: { file_path: path.join(this.setting.root, file) } },
      env,
    );
  }

  stop(env: object = {}): Promise<Output | undefined> {
    return this.send("Stop", { stop_hook_active: false }, env);
  }

  end(): Promise<Output | undefined> {
    return this.send("SessionEnd", { reason: "other" });
  }
}

export function isAlive(pid: number): boolean {
  try {
    process.kill(pid, 0);
    // Where nothing collects orphans, as in some containers, a process that has ended keeps its id.
    return !existsSync("/proc") || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

export function until(holds: () => boolean): Promise<boolean> {
  return vi.waitUntil(holds, { timeout: 100_000, interval: 25 });
}

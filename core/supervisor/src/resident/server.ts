import { once } from "node:events";
import { linkSync, rmSync } from "node:fs";
import net from "node:net";
import path from "node:path";
import { createInterface } from "node:readline";
import type { LiveProject } from "@suss/workspace";
import { tuneEngine } from "@suss/workspace/engine";
import { makeIgnoredFolder, parseJson, writeWhole } from "../files.js";
import { limit } from "../limits.js";
import { SessionRecord } from "../record.js";
import { type Address, addressFile, connectTo, forget, newSocketPath, type Request, readAddress } from "./address.js";
import type { Session } from "./session.js";

export interface HookServer {
  close(): void;
  closed: Promise<unknown>;
}

interface Options {
  root: string;
  cacheDir?: string;
  /** The project of a process that has other work too. Without it, the server closes when it is not needed. */
  project?: LiveProject;
}

/** Takes the requests of a project's hooks, unless another process already does. */
export async function serveHooks(options: Options): Promise<HookServer | undefined> {
  const server = new Server(options);
  return (await server.open()) ? server : undefined;
}

class Server implements HookServer {
  readonly #listener = net.createServer((connection) => this.#accept(connection));
  readonly #closing = new AbortController();
  readonly #sessions = new Map<string, Promise<Session>>();
  readonly #file: string;
  readonly #address: Address;
  readonly closed = once(this.#closing.signal, "abort");
  #project: LiveProject | undefined;
  #idle: NodeJS.Timeout | undefined;
  #working = 0;

  constructor(private readonly options: Options) {
    this.#project = options.project;
    this.#file = addressFile(options.root, options.cacheDir);
    this.#address = {
      pid: process.pid,
      socket: newSocketPath(),
      host: options.project ? "mcp" : "resident",
      sessions: [],
    };
  }

  async open(): Promise<boolean> {
    makeIgnoredFolder(path.dirname(this.#file));
    await once(this.#listener.listen(this.#address.socket), "listening");
    process.once("exit", this.close);
    const isOwner = this.#claim() || ((await this.#removeStaleAddress()) && this.#claim());
    if (isOwner) this.#closeWhenIdle();
    else this.close();
    return isOwner;
  }

  readonly close = (): void => {
    clearTimeout(this.#idle);
    process.off("exit", this.close);
    this.#listener.close();
    forget(this.#file, this.#address);
    this.#closing.abort();
  };

  /** A link appears whole, and only where there is no file yet. */
  #claim(): boolean {
    const draft = `${this.#file}.${process.pid}`;
    writeWhole(draft, JSON.stringify(this.#address));
    try {
      linkSync(draft, this.#file);
      return true;
    } catch (error) {
      if (Object(error).code === "EEXIST") return false;
      throw error;
    } finally {
      rmSync(draft);
    }
  }

  async #removeStaleAddress(): Promise<boolean> {
    const other = readAddress(this.#file);
    const connection = other && (await connectTo(other));
    connection?.destroy();
    if (connection) return false;
    if (other) forget(this.#file, other);
    else rmSync(this.#file, { force: true });
    return true;
  }

  #accept(connection: net.Socket): void {
    const drop = (): void => void connection.destroy();
    createInterface({ input: connection.on("error", drop) })
      .on("error", drop)
      .once("line", (line) => {
        this.#working++;
        this.#answer(parseJson(line))
          .then(() => connection.end("done\n"), drop)
          .finally(() => {
            this.#working--;
            this.#closeWhenIdle();
          });
      });
  }

  async #answer(request: Request | undefined): Promise<void> {
    // Two processes may both have taken over from a dead one. The one that the file does not name stands down.
    if (readAddress(this.#file)?.socket !== this.#address.socket) this.close();
    if (this.#closing.signal.aborted || typeof request?.session !== "string") throw new Error("refused");
    const record = new SessionRecord(this.options.root, request.session);
    if (request.action !== "leave") {
      const session = await this.#session(record);
      await (request.action === "stop" ? session.stop() : session.catchUp());
    }
    if (request.action !== "leave" && !record.hasEnded && !record.state().isOff) return;
    this.#sessions.delete(record.name);
    if (this.#sessions.size === 0 && !this.options.project) this.close();
    else this.#listSessions();
  }

  #session(record: SessionRecord): Promise<Session> {
    const known = this.#sessions.get(record.name);
    if (known) return known;
    // Loaded only now, so that a new process is listening as early as it can be.
    const session = Promise.all([import("./session.js"), import("@suss/workspace")]).then(
      ([{ Session }, { LiveProject }]) => {
        tuneEngine();
        this.#project ??= new LiveProject({ root: this.options.root });
        return new Session(record, this.#project);
      },
    );
    this.#sessions.set(record.name, session);
    this.#listSessions();
    return session;
  }

  #listSessions(): void {
    if (this.#closing.signal.aborted) return;
    writeWhole(this.#file, JSON.stringify({ ...this.#address, sessions: [...this.#sessions.keys()] }));
  }

  #closeWhenIdle(): void {
    clearTimeout(this.#idle);
    if (this.options.project || this.#closing.signal.aborted) return;
    this.#idle = setTimeout(() => this.#working === 0 && this.close(), limit("IDLE"));
  }
}

import { randomBytes } from "node:crypto";
import { lstatSync, mkdirSync, rmSync } from "node:fs";
import net from "node:net";
import os from "node:os";
import path from "node:path";
import { stateFolder } from "@suss/workspace/state";
import { readJson } from "../files.js";

/** `live/server.json`: how to reach the process that has the project open. */
export interface Address {
  pid: number;
  socket: string;
  /** An MCP server belongs to its client, so no hook ends it. */
  host: "resident" | "mcp";
  sessions: string[];
}

export interface Request {
  session: string;
  action: "catchUp" | "stop" | "leave";
}

export function addressFile(root: string, cacheDir?: string): string {
  return path.join(stateFolder(root, "live", cacheDir), "server.json");
}

/** The file is inside the project, where anyone may have put it. It counts only if it names a socket of ours. */
export function readAddress(file: string): Address | undefined {
  const address = readJson<Address>(file);
  const [, prefix, pid] = /^(.*\D)(\d+)-[0-9a-f]{8}\.sock$/.exec(String(address?.socket)) ?? [];
  return prefix === socketPrefix() && Number(pid) === address?.pid && Array.isArray(address.sessions)
    ? address
    : undefined;
}

export function newSocketPath(): string {
  return `${socketPrefix()}${process.pid}-${randomBytes(4).toString("hex")}.sock`;
}

/** Removes what a process leaves behind, unless another has taken its place. */
export function forget(file: string, { socket }: Address): void {
  if (readAddress(file)?.socket === socket) rmSync(file, { force: true });
  if (process.platform !== "win32") rmSync(socket, { force: true });
}

export function connectTo({ socket }: Address): Promise<net.Socket | undefined> {
  return new Promise((resolve) => {
    const connection = net.connect(socket, () => resolve(connection)).on("error", () => resolve(undefined));
  });
}

/** A socket's path may be only about 100 bytes long, so it cannot be inside the project. */
function socketPrefix(): string {
  const uid = process.getuid?.();
  if (uid === undefined) return "\\\\.\\pipe\\suss-";
  const folder = path.join(os.tmpdir().length > 60 ? "/tmp" : os.tmpdir(), `suss-${uid}`);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const stats = lstatSync(folder);
  if (!stats.isDirectory() || stats.uid !== uid || (stats.mode & 0o077) !== 0) {
    throw new Error(`${folder} is open to other users, so suss keeps no socket in it`);
  }
  return folder + path.sep;
}

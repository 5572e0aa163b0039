import { spawn } from "node:child_process";
import type { Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import type { SessionRecord } from "../record.js";
import { addressFile, connectTo, forget, type Request, readAddress } from "./address.js";

const ATTEMPTS = 3;
const POLL_MS = 20;
const LEAVE_MS = 400;

/**
 * Has the resident process do something, and starts one if there is none. False when it did not finish in time: the
 * work then goes on without this hook.
 */
export async function request(
  record: SessionRecord,
  action: Request["action"],
  milliseconds: number,
): Promise<boolean> {
  const deadline = Date.now() + milliseconds;
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const connection = (await connect(record)) ?? (await start(record, deadline));
    const outcome = connection && (await exchange(connection, { session: record.name, action }, deadline));
    if (outcome === "done") return true;
    if (Date.now() >= deadline || outcome === "late") break;
  }
  return false;
}

/** The process ends with its last session. One that is too busy to notice is killed. */
export async function leave(record: SessionRecord): Promise<void> {
  const file = addressFile(record.root);
  const address = readAddress(file);
  if (!address) return;
  const connection = await connectTo(address);
  if (!connection) return forget(file, address);
  const outcome = await exchange(connection, { session: record.name, action: "leave" }, Date.now() + LEAVE_MS);
  const isNeeded = address.host === "mcp" || readAddress(file)?.sessions.some((name) => name !== record.name);
  if (isNeeded) return;
  if (outcome === "late") {
    process.kill(address.pid, "SIGKILL");
    forget(file, address);
  }
  // Giving back a large heap takes a moment.
  const deadline = Date.now() + LEAVE_MS;
  while (isRunning(address.pid) && Date.now() < deadline) await sleep(POLL_MS);
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

async function connect({ root }: SessionRecord): Promise<Socket | undefined> {
  const address = readAddress(addressFile(root));
  return address && connectTo(address);
}

async function start(record: SessionRecord, deadline: number): Promise<Socket | undefined> {
  const program = fileURLToPath(new URL("./main.js", import.meta.url));
  const child = spawn(process.execPath, [program, record.root, record.name], {
    detached: true,
    stdio: "ignore",
    windowsHide: true,
  });
  let hasEnded = false;
  const noteEnd = (): void => {
    hasEnded = true;
  };
  child.on("exit", noteEnd).on("error", noteEnd).unref();
  while (Date.now() < deadline && !hasEnded) {
    await sleep(POLL_MS);
    const connection = await connect(record);
    if (connection) return connection;
  }
  return undefined;
}

function exchange(connection: Socket, message: Request, deadline: number): Promise<"done" | "late" | "closed"> {
  return new Promise((resolve) => {
    let timer: NodeJS.Timeout | undefined;
    const finish = (outcome: "done" | "late" | "closed"): void => {
      clearTimeout(timer);
      resolve(outcome);
      connection.destroy();
    };
    connection.on("data", () => finish("done")).on("close", () => finish("closed"));
    // However little time is left, the request is sent.
    connection.write(`${JSON.stringify(message)}\n`, (error) => {
      if (!error && !connection.destroyed) timer = setTimeout(() => finish("late"), Math.max(0, deadline - Date.now()));
    });
  });
}

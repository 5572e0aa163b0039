import { Console } from "node:console";
import { parentPort } from "node:worker_threads";
import type { Job, Reply } from "./job.js";
import { describeFailure } from "./result.js";
import { runContract } from "./run-contract.js";

// What a plugin prints must not end up inside a report on stdout.
globalThis.console = new Console(process.stderr);

parentPort?.on("message", async ({ job, identity }: { job: Job; identity: string }) => {
  const running =
    job.kind === "extract"
      ? import("./run-extract.js").then(({ runExtract }) => runExtract(job, identity))
      : runContract(job);
  const reply: Reply = await running.catch((error) => ({ failure: describeFailure(error) }));
  parentPort?.postMessage(reply, "bytes" in reply ? [reply.bytes.buffer as ArrayBuffer] : []);
});

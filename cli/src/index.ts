import { createRequire } from "node:module";
import { lowerHelperThreads } from "@suss/workspace/engine";
import { printable } from "./output/text.js";

/** The entry point of the `suss` program. */
export async function main(): Promise<void> {
  for (const stream of [process.stdout, process.stderr]) stream.on("error", onStreamError);
  // Every file is written in one synchronous step, so a handler that runs between steps leaves none half written.
  process.once("SIGINT", () => process.exit(130));
  lowerHelperThreads();
  process.exitCode = await run(process.argv.slice(2));
}

/** Runs one command and gives its exit code. */
export async function run(argv: string[]): Promise<number> {
  if (argv.length === 1 && (argv[0] === "--version" || argv[0] === "-v")) {
    process.stdout.write(`${createRequire(import.meta.url)("../package.json").version}\n`);
    return 0;
  }
  const oclif = await import("@oclif/core");
  oclif.settings.enableAutoTranspile = false;
  const config = await oclif.Config.load(import.meta.url);
  try {
    process.exitCode = 0;
    await oclif.run(argv, config);
    return Number(process.exitCode);
  } catch (error) {
    if (error instanceof oclif.Errors.ExitError) return error.oclif.exit ?? 1;
    const { messageOf } = await import("./failure.js");
    const message = messageOf(error, config.commandIDs);
    process.stderr.write(`Error: ${message.split("\n").map(printable).join("\n")}\n`);
    if (/ --(json|format[ =]json) /.test(` ${argv.join(" ")} `)) {
      process.stdout.write(`${JSON.stringify({ error: message })}\n`);
    }
    return 1;
  } finally {
    process.exitCode = undefined;
  }
}

/** A reader that closes the pipe, such as `head`, has all that it wants. The run still ends with its own code. */
function onStreamError(error: NodeJS.ErrnoException): void {
  if (error.code === "EPIPE") return;
  process.stderr.write(`Error: the output cannot be written: ${error.message}\n`);
  process.exit(1);
}

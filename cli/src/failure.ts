import { stripVTControlCharacters } from "node:util";
import { Errors } from "@oclif/core";
import { describeCause, didYouMean, UserError } from "@suss/documents";

/** What oclif puts before the complaint about a flag's value. */
const FLAG_VALUE = /^Parsing (--\S+) \n\t/;

/** What to tell the user about an error that ended a command. */
export function messageOf(error: unknown, commands: readonly string[] = []): string {
  if (error instanceof UserError) return error.message.replace(FLAG_VALUE, "$1: ");
  if (error instanceof Errors.CLIError) {
    const message = stripVTControlCharacters(error.message);
    const typed = /^command (.*) not found/i.exec(message)?.[1]?.split(":");
    return typed ? unknownCommand(typed, commands) : usageFault(message, error);
  }
  if (process.env.SUSS_DEBUG && error instanceof Error) return error.stack ?? error.message;
  return `${describeCause(error)}\nThis may be a fault in suss. Set SUSS_DEBUG=1 to see where it happened.`;
}

/** oclif's own wording, less its layout, and with the nearest flag for one that does not exist. */
function usageFault(message: string, error: Error): string {
  const unknown = /^Nonexistent flag: (\S+)/.exec(message)?.[1];
  const known = Object.keys(Object(error).parse?.input?.flags ?? {}).map((name) => `--${name}`);
  if (unknown) return `There is no flag ${unknown}.${didYouMean(unknown, known) || " Pass --help to list the flags."}`;
  return message
    .replace(FLAG_VALUE, "$1: ")
    .replace(/^The following error occurred:\n +/, "")
    .replace(/Missing required flag (?=\w)/g, "$&--");
}

/** `typed` runs on into the command's arguments, so its shorter forms are tried too. */
function unknownCommand(typed: readonly string[], ids: readonly string[]): string {
  const names = ids.map((id) => id.replaceAll(":", " "));
  const hint = [2, 1].map((words) => didYouMean(typed.slice(0, words).join(" "), names)).find(Boolean);
  return `There is no command "${typed.join(" ")}".${hint ?? " Run suss --help to list the commands."}`;
}

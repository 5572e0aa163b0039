import { stripVTControlCharacters } from "node:util";
import { Errors } from "@oclif/core";
import { describeCause, UserError } from "@suss/documents";

/** What to tell the user about an error that ended a command. */
export function messageOf(error: unknown): string {
  if (error instanceof UserError) return error.message;
  if (error instanceof Errors.CLIError) {
    const message = stripVTControlCharacters(error.message);
    return /^command .* not found$/.test(message) ? `${message}. Run suss --help to list the commands.` : message;
  }
  if (process.env.SUSS_DEBUG && error instanceof Error) return error.stack ?? error.message;
  return `${describeCause(error)}\nThis may be a fault in suss. Set SUSS_DEBUG=1 to see where it happened.`;
}

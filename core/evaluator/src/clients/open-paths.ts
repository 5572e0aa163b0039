// How much of a path its function leaves for a caller to give.
import type { Target } from "./url.js";

/** What all the paths of an API start with. */
const PREFIX = /^(\/(api|v\d+)\b)+/;

/** Also `/api/{url}`, where only the client's base is fixed. */
export function mayBeAnyPath({ path }: Target): boolean {
  return path === null || !/\w\/\{/.test(path) || /^[^{]*\{(url|uri|path|endpoint)\}$/i.test(path);
}

export function hasNoWordOfItsOwn({ path }: Target): boolean {
  return /^(\/?\{\w+\})*\/?$/.test((path ?? "").replace(PREFIX, ""));
}

export function startsWithOwnWord(path: string): boolean {
  return /^\/[\w-]+(\/|$)/.test(path.replace(PREFIX, ""));
}

/** In `/users/{id}/posts` a parameter is one segment. In `/api/{path}` it may be many. */
export function takesOnlySegments({ path, origin, isPartUnread }: Target): boolean {
  if (path === null || origin === "?" || isPartUnread || !/^\/[\w-]/.test(path)) return false;
  return (
    !/\{[^}]*(path|url|uri|endpoint|route|resource|suffix)[^}]*\}/i.test(path) &&
    /(\w|(id|slug|name|key|token)\})\/?$/i.test(path)
  );
}

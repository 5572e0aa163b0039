import { STATUS_CODES } from "node:http";

const plain = (name: string): string => name.toLowerCase().replace(/[^a-z0-9]/g, "");

/** Names that libraries use and some versions of Node do not. */
const OTHER_NAMES = {
  ambiguous: 300,
  movedtemporarily: 302,
  requesttoolong: 413,
  requestentitytoolarge: 413,
  contenttoolarge: 413,
  payloadtoolarge: 413,
  requesturitoolong: 414,
  requestedrangenotsatisfiable: 416,
  iamateapot: 418,
  misdirected: 421,
  unprocessableentity: 422,
  unprocessablecontent: 422,
};

const BY_NAME = new Map([
  ...Object.entries(STATUS_CODES).map(([code, phrase]): [string, number] => [plain(phrase ?? ""), Number(code)]),
  ...Object.entries(OTHER_NAMES),
]);

/** The status that a name such as `NOT_FOUND`, `notFound`, `NotFoundException` or `HTTP_404_NOT_FOUND` stands for. */
export function statusNamed(written: string): number | undefined {
  const name = written.replace(/^HTTP_STATUS_/, "");
  const digits = /^(?:HTTP_)?([1-5]\d\d)(_|$)/.exec(name)?.[1];
  return digits
    ? Number(digits)
    : (BY_NAME.get(plain(name)) ?? BY_NAME.get(plain(name).replace(/(exception|error)$/, "")));
}

const SOURCE = /\.(rb|rake|ru|jbuilder)$/;
const TEST = /(^|\/)(spec|test|features)\/|_(spec|test)\.rb$/;
/** A folder called `test` below these is a namespace of the application. */
const APPLICATION = /(^|\/)app\//;

export function isSource(file: string): boolean {
  return SOURCE.test(file);
}

export function isTest(file: string): boolean {
  const found = TEST.exec(file);
  return found !== null && !APPLICATION.test(file.slice(0, found.index + 1));
}

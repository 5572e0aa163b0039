// What a developer runs by hand, and watches fail.

/** A page's scripts are not at the top of a package. */
const IN_FOLDER =
  /^(?!(.*\/)?(src|app|public|static|assets|www|web|js)\/(.*\/)?scripts\/)(.*\/)?((dev[-_])?scripts|load_?tests?|benchmarks?)\//;
const LOOSE = /^((apps|packages)\/)?([^/]+\/)?(debug|diagnose|scratch|smoke|test)[-_][^/]+$/;
const CHECK = /^((backend|server)\/)?(check|verify|audit|seed|populate|setup_demo)[-_][^/]+\.([cm]?js|py)$/;
const IN_CODE_FOLDER =
  /(^|\/)(src|app|lib|js|public|static|routes?|routers|controllers|handlers|services|models|middlewares?|utils|jobs|pages|components)\//;

export function isScript(file: string): boolean {
  return IN_FOLDER.test(file) || CHECK.test(file) || isThrowaway(file);
}

/** A file such as `debug_api.py` at the top of a project. It was written for one occasion, and nobody keeps it working. */
export function isThrowaway(file: string): boolean {
  return LOOSE.test(file) && !IN_CODE_FOLDER.test(file);
}

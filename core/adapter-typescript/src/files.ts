import type { ProjectFiles } from "@suss/syntax";

const SOURCE = /\.(?:[cm]?[jt]s|[jt]sx|vue|svelte|astro)$/;
const PAGE = /(?:^|\/)(?:templates|views)\/.*\.(?:html|html\.erb|slim|haml|ejs|hbs|njk|jinja2?|j2)$/;
const STATIC_PAGE = /(?:^|\/)(?:public|static|www|web|frontend)\/(?!src\/).*\.html$/;
const SCRIPT_TEMPLATE = /(?:^|\/)templates\/.*\.js$/;
const JINJA_TAG = /\{\{\s*url_for\(|\{%-?\s*(?:if|for|autoescape)\b/;
const NOT_WRITTEN_BY_HAND = /\.d\.[cm]?ts$|[.-]min\.js$/;
const TEST_FILE =
  /(?:\.(?:test|spec|cy|e2e|e2e-spec|stories|bench)|\b(?:smoke|e2e|load|integration)[-_]tests?)\.[cm]?[jt]sx?$/;
const TEST_FOLDER =
  /(?:^|\/)(?:tests?|spec|(?:tests[-_])?e2e(?:[-_]tests)?|cypress|playwright|fixtures|mocks|__(?!generated)\w+__)\//;
/** A script such as `test-login.js` or `login-test.js`, which someone runs by hand. */
const TRIAL_SCRIPT = /(?:(?:^|\/)test(?:[-_A-Z][\w-]*)?|[-_]tests?)\.[cm]?[jt]s$/;
const RUNS_ITSELF = /\brequire\.main\b|\bprocess\.argv\[1\]/;
const PART_OF_APPLICATION = /^export |\bexports\b|\b(?:document|window)\./m;
/** Under a folder whose layout is a URL, `test` is a path segment like any other. */
const URL_PART = /(?<=^|\/)(?:(?:app|routes)\/.*\/(?:route|page|\+server)\.\w+|pages\/api\/(?!.*__\w+__\/).*)$/;
/** The same goes for the files beside a page, below a parameter or a group, as in `app/exams/[id]/test/`. */
const BELOW_PARAMETER =
  /(?<=^|\/)(?:app|routes|pages)\/(?:.*\/)?(?:\[[^/]+\]|\([^/]+\))\/(?:[\w-]+\/)*?(?:test|spec)\//;

export function isSource(file: string): boolean {
  return (SOURCE.test(file) && !NOT_WRITTEN_BY_HAND.test(file)) || isPageTemplate(file);
}

/** A page that a server renders or serves. Its scripts are read. */
export function isPageTemplate(file: string): boolean {
  return PAGE.test(file) || STATIC_PAGE.test(file);
}

/** A script that a server renders, as its tags show. */
export function isScriptTemplate(file: string, text: string): boolean {
  return SCRIPT_TEMPLATE.test(file) && JINJA_TAG.test(text);
}

export function isTest(file: string): boolean {
  if (TEST_FILE.test(file)) return true;
  return TEST_FOLDER.test(file.replace(URL_PART, "").replace(BELOW_PARAMETER, ""));
}

export function isSuite(text: string, file = ""): boolean {
  if (TRIAL_SCRIPT.test(file) && (RUNS_ITSELF.test(text) || !PART_OF_APPLICATION.test(text))) return true;
  return /^(?:describe(?:\.\w+)?\(\s*["'`]|Deno\.test\b)|\bfrom ["']@playwright\/test["']/m.test(text);
}

/** Whether the compiler left it beside its source, as it does when it has no `outDir`. */
export function isCompiled(file: string, files: Pick<ProjectFiles, "has">): boolean {
  const stem = file.endsWith(".js") ? file.slice(0, -".js".length) : undefined;
  return (
    stem !== undefined &&
    [`${stem}.ts`, `${stem}.tsx`, ...(stem.endsWith(".vue") ? [stem] : [])].some((source) => files.has(source))
  );
}

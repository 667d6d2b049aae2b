export type FileRole = 'code' | 'template' | 'style' | 'locale' | 'data' | 'config' | 'test' | 'inert';

const ROLES: readonly (readonly [FileRole, RegExp])[] = [
  ['inert', /(^|\/)(node_modules|dist|\.next|\.venv|test-results|playwright-report)\/|^(vendor|coverage)\//],
  ['inert', /\.(md|rst|lock|map|log|min\.js|min\.css|d\.ts)$|-lock\.(json|ya?ml)$|(^|\/)(licen[cs]e|\.git\w+)$/i],
  ['inert', /(^|\/)faultline(\.config)?\.(ya?ml|json)$/],
  ['test', /\.(spec|test|e2e|setup)\.\w+$|(^|\/)playwright[\w.-]*\.config\.|-snapshots\/|__screenshots__\//],
  ['test', /\.feature$|\.steps\.\w+$|(^|\/)step[-_]?definitions\/|(?<!src\/)\bfeatures\/(steps|support)[/.]/i],
  ['test', /_test\.(py|go)$|_spec\.rb$|(^|\/)(test_\w+|conftest)\.py$/],
  ['config', /(^|\/)(\.env[\w.-]*|package\.json|[jt]sconfig[\w.-]*\.json|dockerfile|requirements[\w-]*\.txt)$/i],
  ['locale', /(^|\/)(locales?|i18n|langs?|translations?|messages)\/.*\.(json|ya?ml|properties)$|\.po$/i],
  ['locale', /(^|\/)(en([-_]\w\w)?|messages|strings)\.(json|ya?ml|[jt]s)$/i],
  ['data', /(^|[/._-])(data|seeds?|fixtures?|db|mocks?)([/._-].*)?\.(json|jsonl|ndjson|ya?ml|xml)$|\.(csv|tsv)$/i],
  ['data', /(^|[/._-])(seeds?|seed[-_]?data|test[-_]?data)([/._-].*)?\.(sql|[cm]?[jt]s|py|rb|php|go)$/i],
  [
    'test',
    /(^|\/)(tests?|e2e|e2e[-_]tests?|[\w-]+[-_]e2e|__tests__|specs?|playwright|page-?objects)\/.*\.([cm]?[jt]sx?|py|rb)$/i,
  ],
  ['config', /\.(json|jsonc|ya?ml|toml|ini|cfg|conf|properties|sh)$|(^|\/)[\w.-]+\.config\.[cm]?[jt]s$/],
  ['style', /\.(css|s[ac]ss|less|styl)$/],
  [
    'template',
    /\.(html?|ejs|hbs|handlebars|njk|jinja2?|j2|liquid|pug|erb|twig|mustache|cshtml|razor|tmpl|gohtml|heex)$/,
  ],
  ['code', /\.([cm]?[jt]sx?|vue|svelte|astro|py|rb|go|php|java|kt|cs|rs|exs?|scala|sql|graphql|prisma)$/],
];

/** What a file is for, judged by its path. `inert` files cannot change what a test sees. */
export const roleOf = (path: string): FileRole => ROLES.find(([, pattern]) => pattern.test(path))?.[0] ?? 'inert';

/** A folder of a path or an address in which a build usually puts its scripts. */
export const BUILD_OUTPUT = /\/(?:[._]next|chunks|assets|dist|build)\//;

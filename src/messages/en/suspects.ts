// Why a hunk is a suspect, and what else could explain a failure. Texts and names come quoted.
type State = 'hidden' | 'disabled' | 'covered';
type Asker = 'test' | 'page';

const USES = { changes: 'changes the use of', starts: 'starts to use', removes: 'removes' };

export const suspects = {
  // How the test reaches a hunk. Each `via` entry fills the slot of that name.
  reaches: (name: string | undefined, via: string) =>
    `The test reaches ${name ?? 'this code'} ${via}, and this hunk changes what it does.`,
  viaRequest: (request: string) => `through ${request}`,
  viaText: (text: string) => `where ${text} is shown`,
  viaTest: 'from the test',
  viaMiddleware: 'on every request',
  viaSharedCode: 'as every test does',
  dropsName: (name: string) => `It drops ${name}, which other code still reads.`,
  readsUnsetName: (name: string) => `It reads ${name}, which nothing in the repository sets.`,

  // Elements and styles.
  addsInterceptor: (interceptor: string, mark: string) => `${interceptor} takes the click, and this hunk adds ${mark}.`,
  setsState: (state: State) => `The element stays ${state}, and this hunk changes what makes it ${state}.`,
  setsStateOnPage: (state: State) =>
    `The element stays ${state}, and this hunk changes what makes something on that page ${state}.`,
  addsMatch: (text: string) => `The locator matches more than one element, and this hunk adds another ${text}.`,
  changesRole: (name: string, from: string, to: string) =>
    `The test takes ${name} for a ${from}, and this hunk makes it a ${to}.`,
  changesKindOfRole: (name: string, role: string) =>
    `The test takes ${name} for a ${role}, and this hunk makes it another kind of ${role}.`,
  dropsStyleVariable: (state: State, variable: string) =>
    `The element is ${state}, and this hunk takes away ${variable}, which other styles still use.`,
  movesCover: (interceptor: string, selector: string) =>
    `${interceptor} takes the click, and this hunk changes where ${selector} lies.`,
  resizesCover: (interceptor: string, selector: string) =>
    `${interceptor} takes the click, and this hunk resizes ${selector}.`,
  changesStacking: 'Another element takes the click, and this hunk changes how elements stack.',
  hidesElement: (selector: string) => `The element is there but hidden, and this hunk hides ${selector}.`,
  hidesElements: 'The element is not visible, and this hunk hides elements.',
  changesStyles: 'The page looks different, and this hunk changes its styles.',

  // Errors.
  throwsInHunk: 'The error is thrown on a line of this hunk.',
  stackInHunk: "The error's stack passes through this hunk.",
  stackInFunction: "The error's stack passes through the function that this hunk changes.",
  errorNames: (name: string, use: keyof typeof USES) => `The error names ${name}, and this hunk ${USES[use]} it.`,
  setsFailingValue: (name: string) => `The error is about ${name}, which this hunk sets.`,
  changesBlockingHeader: (header: string) =>
    `The browser blocked a request because of ${header}, which this hunk changes.`,

  // Modules and start-up. Each `flaw` entry fills the slot of that name.
  removesModule: (module: string) => `${module} cannot be found, and this change removes it.`,
  renamesModule: (module: string) => `${module} cannot be found, and this change renames it.`,
  dropsDependency: (module: string) => `${module} cannot be found, and this hunk drops the dependency.`,
  loadsMissingModule: (module: string) => `This hunk loads ${module}, which does not exist.`,
  leavesFlaw: (flaw: string) => `After this hunk, ${flaw}.`,
  flawInSyntax: (file: string) => `${file} does not parse`,
  flawInImport: (file: string, module: string) => `${file} imports ${module}, which does not exist`,
  flawInExport: (file: string, name: string, module: string) =>
    `${file} imports ${name}, which ${module} does not export`,
  changesStartUp: 'The server did not start, and this hunk changes what it does at start-up.',

  // Data.
  removesValue: (value: string) => `The test relies on ${value}, which this hunk takes out of the data.`,
  changesData: 'The app failed, and this hunk changes its data.',
  addsRecord: 'This hunk adds a record of the data that the test runs on.',
  removesRecord: 'This hunk removes a record of the data that the test runs on.',
  shiftsFigure: (shift: number, times: number) =>
    `This hunk moves a figure in the data by ${shift}, and the test is off by ${times === 1 ? 'the same' : `${times} times that`}.`,
  changesValue: 'This hunk changes a value in the data that the test runs on.',
  changesNamedRecord: (value: string) => `This hunk changes the record with ${value}, which the test names.`,
  changesSeenRecord: (value: string) => `This hunk changes the record with ${value}, which the test sees.`,

  // Routes and settings.
  movesRoute: (asker: Asker, from: string, to: string) =>
    `The ${asker} asks for ${from}, which this hunk moves to ${to}.`,
  removesRoute: (asker: Asker, route: string) => `The ${asker} asks for ${route}, which this hunk removes.`,
  asksForMissingRoute: (route: string) => `This hunk asks for ${route}, which answers 404.`,
  removesSetting: (name: string) => `The failure names ${name}, which this hunk takes away.`,
  addsSetting: (name: string) => `The failure names ${name}, which this hunk brings in.`,
  shortensCallTimeout: (ms: number) => `A call gave up, and this hunk allows it only ${ms} ms.`,
  addsStatus: (status: string) => `The app answers ${status}, and this hunk adds a case that does so.`,
  changesAddress: 'A service could not be used, and this hunk changes the address that the app calls it with.',
  changesCredentials: 'A service could not be used, and this hunk changes the credentials that the app calls it with.',
  changesSwitch: 'The element is behind a switch, and this hunk changes that switch.',

  // New steps.
  addsRequiredField: 'This hunk adds a required field that the test does not fill, so the form is not sent.',
  addsConfirmation: 'This hunk asks for confirmation, and Playwright dismisses a dialog that the test does not handle.',
  addsDialog: (text: string) => `The page waits in a dialog, ${text}, that this hunk adds.`,
  addsClick: (label: string) => `Getting there now takes another click, on ${label}, which this hunk adds.`,

  // Test code.
  testThrowsOn: (name: string) => `The test's own code throws on ${name}, which this hunk uses.`,
  changesExpectation: (text: string) => `This hunk makes the test ask for ${text}, which it does not get.`,
  changesLocator: (locator: string) => `This hunk changes the locator that fails to ${locator}.`,
  addsFailingLine: 'This hunk adds the line that fails.',
  changesFailingLine: 'This hunk changes the line that fails.',
  changesEarlierTestCode: 'This hunk changes test code that ran before the failure.',
  shortensTestTimeout: (ms: string) => `The test ran out of the ${ms} ms that this hunk allows.`,
  changesTestSettings: 'This hunk changes the settings that the test runs with.',
  blocksRequest: (path: string) => `This hunk makes the test block the app's own ${path}.`,

  // Text. `old` is absent where it is the expected text itself.
  replacesText: (expected: string, old: string | undefined, to: string) =>
    `The test expects ${expected}, and this hunk turns ${old ?? 'it'} into ${to}.`,
  removesText: (expected: string, old: string | undefined) =>
    `The test expects ${expected}, and this hunk removes ${old ?? 'it'}.`,
  addsText: (text: string) => `The failure shows ${text}, which this hunk adds.`,
  replacesNumber: (from: string, to: string) =>
    `The test expects ${from} and gets ${to}, which is the change that this hunk makes.`,
  changesFormat: (from: string, to: string) =>
    `This hunk changes the format that gave ${from} into one that gives ${to}.`,
  removesTranslation: (key: string) => `The code still asks for the translation ${key}, which this hunk takes away.`,
  addsPlaceholder: (name: string) => `This translation now needs ${name}, which the code does not pass.`,

  // Causes outside the change that would fit.
  callsService: (request: string, file: string) => `The handler of ${request} calls another service, in ${file}.`,
  behindSwitch: (gate: string) => `The element is behind a switch, ${gate}, that the environment may have turned off.`,
  secretRefused: (variable: string) => `The test takes its credentials from ${variable}, and the app refused them.`,
  runnerFolderUnusable: (code: string) => `The test could not use a folder on the runner (${code}).`,
  serverFolderUnusable: (code: string) => `The server could not use a folder (${code}).`,
  whilePageLoaded: (fact: string) => `While the page loaded, ${fact}`,
};

import type { Phrases } from '../catalogue.ts';

/** Each known pattern's `suggestions`, in the patterns' order. */
export const patternSuggestions: Phrases = {
  'Re-run the job. If it crashes again, use fewer workers or a larger runner.':
    '重新运行作业。如果再次崩溃，请减少工作进程或换用更大的运行器。',
  'In Docker, start the container with `--ipc=host`.': '在 Docker 中，请用 `--ipc=host` 启动容器。',
  "Check the test account's credentials, and that the saved `storageState` is fresh.":
    '检查测试账号的凭据，并确认保存的 `storageState` 没有过期。',
  'Check that the request carries a valid session or token with the right role.':
    '确认请求带有有效的会话或令牌，且角色正确。',
  'If the extra element belongs on the page, narrow the locator with `exact: true`, a parent or `filter()`.':
    '如果多出的元素本该在页面上，请用 `exact: true`、父元素或 `filter()` 缩小定位范围。',
  'Correct the selector, or use `getByRole` or `getByTestId`.': '修正选择器，或改用 `getByRole` 或 `getByTestId`。',
  'Point the locator at the control itself, or use the action that fits it.':
    '让定位器指向控件本身，或改用适合该元素的操作。',
  'Check its handler. If it updates later, use `click()` and then `toBeChecked()`.':
    '检查它的事件处理函数。如果状态稍后才更新，请先用 `click()`，再用 `toBeChecked()`。',
  'Check whether the covering element should be there. If so, close it first or use `page.addLocatorHandler()`.':
    '确认遮挡的元素是否应该出现。如果是，请先关闭它，或使用 `page.addLocatorHandler()`。',
  "Compare the option's label and value with the list, and check the data that fills it.":
    '将选项的标签和值与列表对照，并检查填充列表的数据。',
  'Use a locator instead of an element handle, and wait for the page to finish rendering.':
    '用定位器代替元素句柄，并等待页面渲染完成。',
  'Check what should enable it: a valid form, loaded data or a right.':
    '检查启用它的条件：表单有效、数据已加载，或具备权限。',
  'Check what should reveal it, and that the locator does not match a hidden twin.':
    '检查让它显示的条件，并确认定位器匹配到的不是另一个隐藏的同类元素。',
  'Turn off the animation in tests, or wait for it to end.': '在测试中关闭动画，或等待动画结束。',
  'Check the request or step that should remove it.': '检查本应移除它的请求或步骤。',
  "Check the iframe's selector and address, and the console for a refusal to embed it.":
    '检查 iframe 的选择器和地址，并查看控制台中有没有拒绝嵌入的消息。',
  'Compare the locator with the page at the time of the failure: the element is renamed, gone, or was never reached.':
    '将定位器与失败时的页面对照：元素可能已改名、已删除，或测试根本没走到那一步。',
  'Run the test with `--update-snapshots` on the same system as CI, and commit the result.':
    '在与 CI 相同的系统上用 `--update-snapshots` 运行测试，并提交结果。',
  'Hide what moves with `mask` or `stylePath`.': '用 `mask` 或 `stylePath` 隐藏变动的部分。',
  'Open the image diff in the report. If the new look is intended, run with `--update-snapshots`.':
    '在报告中打开图像差异。如果新外观是有意的，请用 `--update-snapshots` 运行。',
  'Read the difference. If it is intended, update the snapshot.': '查看差异。如果是有意的，请更新快照。',
  'If the new text is intended, update the test. Otherwise follow the value back to where it is made.':
    '如果新文本是有意的，请更新测试。否则请追查这个值的来源。',
  'Check the condition that shows the element, and the step before the assertion.':
    '检查显示该元素的条件，以及断言之前的那一步。',
  'Check the data behind the list, and whether another test changes it.':
    '检查列表背后的数据，以及是否有别的测试改动了它。',
  'If the new markup is intended, update the test.': '如果新的页面结构是有意的，请更新测试。',
  'Check the step that should have changed the control.': '检查本应改变该控件的那一步。',
  'Check the action that should navigate, and any redirect or error on the page.':
    '检查本应触发跳转的操作，以及页面上有没有重定向或错误。',
  'Check that the right page loaded. If the new title is intended, update the test.':
    '确认加载的是正确的页面。如果新标题是有意的，请更新测试。',
  'Compare the recorded calls with the expected ones.': '将记录到的调用与预期的调用对照。',
  'If the new value is intended, update the test. Otherwise follow it back to where it is made.':
    '如果新值是有意的，请更新测试。否则请追查它的来源。',
  'Run `npx playwright install --with-deps` before the tests.': '在测试之前运行 `npx playwright install --with-deps`。',
  'If browsers come from a cache or a Docker image, tie it to the version of `@playwright/test`.':
    '如果浏览器来自缓存或 Docker 镜像，请让它与 `@playwright/test` 的版本保持一致。',
  "Run `npx playwright install-deps`, or use Playwright's Docker image.":
    '运行 `npx playwright install-deps`，或使用 Playwright 的 Docker 镜像。',
  'Run headless on CI, or start the tests with `xvfb-run`.': '在 CI 上以无头模式运行，或用 `xvfb-run` 启动测试。',
  'Use fewer workers or a larger runner, or raise the heap with `NODE_OPTIONS=--max-old-space-size=4096`.':
    '减少工作进程、换用更大的运行器，或用 `NODE_OPTIONS=--max-old-space-size=4096` 调高堆上限。',
  "Free space on the runner, or keep less: `trace: 'on-first-retry'` and `video: 'retain-on-failure'`.":
    "清理运行器的空间，或少保留一些文件：`trace: 'on-first-retry'` 和 `video: 'retain-on-failure'`。",
  "Use fewer workers, or raise the runner's `ulimit`.": '减少工作进程，或调高运行器的 `ulimit`。',
  'Stop the process that holds the port, or give each job its own port.':
    '停止占用端口的进程，或为每个作业分配各自的端口。',
  'If an earlier step starts the app on purpose, set `reuseExistingServer: true`.':
    '如果前面的步骤有意启动了应用，请设置 `reuseExistingServer: true`。',
  'Re-run the job. If it repeats, set `DEBUG=pw:browser` and check the load on the runner.':
    '重新运行作业。如果再次出现，请设置 `DEBUG=pw:browser` 并检查运行器的负载。',
  'Check that the browser server is up and runs the same version of Playwright.':
    '确认浏览器服务器正在运行，且 Playwright 的版本相同。',
  "Set `DEBUG=pw:browser` to see the browser's own error.": '设置 `DEBUG=pw:browser`，查看浏览器自身的错误。',
  'Choose a current version in `actions/setup-node`.': '在 `actions/setup-node` 中选用较新的版本。',
  'Re-run the job. If it repeats, use fewer workers or a larger runner.':
    '重新运行作业。如果再次出现，请减少工作进程或换用更大的运行器。',
  'Look for `process.exit` or an uncaught error in the code that the test loads.':
    '在测试加载的代码中查找 `process.exit` 或未捕获的错误。',
  "Set `stdout: 'pipe'` on `webServer` and read the server's output in the job log.":
    "在 `webServer` 上设置 `stdout: 'pipe'`，然后在作业日志中查看服务器的输出。",
  'Check that `url` has the port that the app listens on, and that `timeout` covers its build.':
    '确认 `url` 中的端口正是应用监听的端口，且 `timeout` 足够完成构建。',
  "Read the server's output in the job log, or run the `webServer` command yourself.":
    '在作业日志中查看服务器的输出，或自己运行一次 `webServer` 命令。',
  'Check the path and its letter case, and that the package is in `package.json` and installed.':
    '检查路径及其大小写，并确认该包已写入 `package.json` 且已安装。',
  'Check the name of the export, and `type` in `package.json`.': '检查导出项的名称，以及 `package.json` 中的 `type`。',
  'Run `npm ls @playwright/test playwright` and keep one version.':
    '运行 `npm ls @playwright/test playwright`，只保留一个版本。',
  'Check that the config file imports no spec.': '确认配置文件没有导入测试文件。',
  'Fix the line that the error names. `npx playwright test --list` checks that every file loads.':
    '修正错误所指的那一行。`npx playwright test --list` 可以检查每个文件能否加载。',
  'Import `test` from the file that defines the fixture, and check its name and scope.':
    '从定义该 fixture 的文件导入 `test`，并检查它的名称和作用域。',
  'Remove `.only`.': '删除 `.only`。',
  'Change the file as the error says. Each test needs a title of its own, and shared code belongs outside test files.':
    '按错误提示修改文件。每个测试都要有各自的标题，共用的代码应放在测试文件之外。',
  'Check `testDir`, `testMatch` and the filters on the command line, and any error above this one.':
    '检查 `testDir`、`testMatch` 和命令行上的过滤条件，以及此前出现的错误。',
  'Pass the locator or page itself to `expect`, and check the name of the matcher.':
    '把定位器或页面本身传给 `expect`，并检查匹配器的名称。',
  'Add the scheme, or set `baseURL` and pass a path.': '补上协议，或设置 `baseURL` 后传入路径。',
  'Check `baseURL`, and that the variable it comes from is set on CI.':
    '检查 `baseURL`，并确认 CI 上设置了它所用的变量。',
  'Check where the value comes from. Secrets are empty in pull requests from forks.':
    '检查这个值的来源。在来自复刻仓库的拉取请求中，机密是空的。',
  'If the bug is fixed, remove `test.fail()`.': '如果缺陷已修复，请删除 `test.fail()`。',
  'Check that the setup project passed and is in `dependencies` of this project.':
    '确认负责准备的项目已通过，并已列入本项目的 `dependencies`。',
  'Sign in during each run instead of keeping a saved state, or renew the secret.':
    '每次运行时重新登录，不要沿用保存的状态；或者更新机密。',
  'Check that the secret is set for this job. Pull requests from forks get none.':
    '确认已为此作业设置机密。来自复刻仓库的拉取请求拿不到机密。',
  "Check the server's `Access-Control-Allow-*` headers against the origin that the tests use.":
    '将服务器的 `Access-Control-Allow-*` 响应头与测试所用的源对照。',
  'Check that the server is up before the tests start and stays up, and that the host and port are right.':
    '确认服务器在测试开始前已启动并保持运行，且主机和端口正确。',
  'Check the name in `baseURL` or the service address, and that the runner can see that network.':
    '检查 `baseURL` 或服务地址中的主机名，并确认运行器能访问该网络。',
  'Renew the certificate or trust its issuer. For a test server, set `ignoreHTTPSErrors: true`.':
    '更新证书，或信任它的颁发者。如果是测试服务器，可设置 `ignoreHTTPSErrors: true`。',
  'Check that the service is up, and the firewall, VPN or proxy between it and the runner.':
    '确认服务正在运行，并检查它与运行器之间的防火墙、VPN 或代理。',
  'Check whether the test sets `offline`, or whether containers start and stop on the runner during the tests.':
    '检查测试是否设置了 `offline`，或测试期间运行器上是否有容器启停。',
  "Read the server's log at the time of the request.": '查看请求发生时的服务器日志。',
  'Follow the redirects in the trace. A sign-in guard that also guards the sign-in page is the usual cause.':
    '在跟踪记录中逐个查看重定向。常见原因是登录守卫把登录页也拦截了。',
  'Check the health of the service, then re-run the job.': '检查服务的健康状况，然后重新运行作业。',
  'Use fewer workers, raise the limit for tests, or mock the service.': '减少工作进程、为测试调高限额，或模拟该服务。',
  "Read the body of the answer and the server's log.": '查看响应正文和服务器日志。',
  'Compare the request with the route that should handle it.': '将请求与本应处理它的路由对照。',
  'Await the action before it, and check whether the address is a download.':
    '等待前一个操作完成，并检查该地址是否会触发下载。',
  'Check the status and body of the answer before parsing it.': '解析之前，先检查响应的状态码和正文。',
  'Find the request in the trace, and check whether a `route` in the test aborts it.':
    '在跟踪记录中找到该请求，并检查它是否被测试中的 `route` 中止。',
  "Allow the embedding origin in the framed page's `frame-ancestors`, and the framed origin in `frame-src`.":
    '在被嵌入页面的 `frame-ancestors` 中允许外层页面的源，并在 `frame-src` 中允许被嵌入页面的源。',
  'Add the source to the directive that the message names.': '把该来源加入错误信息所指的指令。',
  'Use `frameLocator()` in tests and `postMessage` in the app.':
    '在测试中使用 `frameLocator()`，在应用中使用 `postMessage`。',
  'Use `frameLocator()`, which finds the iframe again for each action.':
    '使用 `frameLocator()`，它会在每次操作时重新查找 iframe。',
  'Point the frame locator at the `<iframe>` itself.': '让框架定位器指向 `<iframe>` 本身。',
  'Wait for the navigation with `page.waitForURL()` first, or use a locator.':
    '先用 `page.waitForURL()` 等待跳转，或改用定位器。',
  'Wait for the redirect of the step before with `page.waitForURL()`.': '用 `page.waitForURL()` 等待上一步的重定向。',
  'Compare the expected and the received value in the error.': '对照错误中的期望值和实际值。',
  'Compare the awaited address with the requests in the trace, and start waiting before the action that sends it.':
    '将等待的地址与跟踪记录中的请求对照，并在发出请求的操作之前就开始等待。',
  'Start waiting before the action, and check that the action still causes the event.':
    '在操作之前就开始等待，并确认该操作仍会触发这个事件。',
  'Wait for an element instead of `networkidle`.': '改为等待某个元素，不要等待 `networkidle`。',
  'Check the action that should navigate, and any error on the page.': '检查本应触发跳转的操作，以及页面上有没有错误。',
  'Look in the trace for the request that was still pending.': '在跟踪记录中查找尚未完成的请求。',
  "Read the server's log for that request.": '在服务器日志中查看该请求。',
  'Check what should make the condition true.': '检查本应使该条件成立的环节。',
  'Find the step of the hook that hangs. If it is only slow, call `test.setTimeout()` in the hook.':
    '找出钩子中卡住的步骤。如果只是慢，请在钩子中调用 `test.setTimeout()`。',
  'Find the step of the fixture that hangs. If it is only slow, give it a `timeout` of its own.':
    '找出 fixture 中卡住的步骤。如果只是慢，请为它单独设置 `timeout`。',
  'Fix the tests that hang, shard the suite, or raise `globalTimeout`.':
    '修复卡住的测试、对测试套件分片，或调高 `globalTimeout`。',
  'Read the last line of the call log to see what it was waiting for.': '查看调用日志的最后一行，了解它在等待什么。',
  'Open the trace to see which step took the time.': '打开跟踪记录，查看时间花在了哪一步。',
  'Look for a missing `await`, and for an earlier error in the same test.':
    '查找遗漏的 `await`，以及同一测试中更早出现的错误。',
  'Call one of `fulfill`, `continue`, `abort` and `fallback`, once.':
    '`fulfill`、`continue`、`abort` 和 `fallback` 只调用其中一个，且只调用一次。',
  'Check that it is committed or built on CI, and that its path does not depend on the working directory.':
    '确认它已提交或会在 CI 上构建，且路径不依赖工作目录。',
  'Check the user that the job runs as, and whether another process holds the file.':
    '检查运行作业的用户，以及是否有别的进程占用该文件。',
  'Give each test and attempt its own data, or reset the database between them.':
    '让每个测试和每次尝试使用各自的数据，或在它们之间重置数据库。',
  'Go to the first line of the stack that is yours, and follow the value back.':
    '找到调用栈中第一行属于你的代码，从那里追查这个值。',
  'Check for a rename or a missing import. Code inside `page.evaluate()` cannot see variables of the test.':
    '检查是否改过名或遗漏了导入。`page.evaluate()` 中的代码看不到测试里的变量。',
  'Fix the line that the error names.': '修正错误所指的那一行。',
};

import type { Phrases } from '../catalogue.ts';

/** Each known pattern's `rootCause`, in the patterns' order. */
export const patternCauses: Phrases = {
  'The browser process behind the page died. On CI that is most often a lack of memory or of shared memory.':
    '页面所在的浏览器进程已终止。在 CI 上，这多半是内存或共享内存不足。',
  'The test expected another address, but the browser was at the sign-in page: signing in failed or the session was lost.':
    '测试期望的是另一个地址，浏览器却停在登录页：登录失败，或会话已丢失。',
  'A request that should succeed was answered with 401 or 403.': '本应成功的请求返回了 401 或 403。',
  'The locator must match one element, and it matches several.': '定位器只能匹配一个元素，却匹配到了多个。',
  'The selector cannot be parsed.': '选择器无法解析。',
  'The locator found an element that does not support this action.': '定位器找到的元素不支持该操作。',
  'The checkbox was clicked but kept its state.': '复选框被点击后，状态没有改变。',
  'The element is there, but another one lies over it and would take the click.':
    '元素存在，但另一个元素盖在它上面，会截获点击。',
  'The list was found, but it does not have the option that the test chooses.':
    '找到了列表，但其中没有测试要选的选项。',
  'The element was removed from the page while the test was acting on it.': '测试正在操作该元素时，它被移出了页面。',
  'The element was found, but it never became enabled or editable.': '找到了元素，但它始终不可用或不可编辑。',
  'The element is in the page, but it never became visible.': '元素在页面中，但始终不可见。',
  'The element was found, but it never stopped moving.': '找到了元素，但它始终没有停止移动。',
  'The test waited for an element to go away, and it stayed.': '测试等待某个元素消失，但它一直都在。',
  'The iframe did not load, or it does not hold the element.': 'iframe 没有加载，或其中没有该元素。',
  'The locator matched nothing for as long as the test waited.': '在测试等待期间，定位器始终没有匹配到元素。',
  'There is no stored snapshot for this test, browser and platform.': '该测试在此浏览器和平台上没有已保存的快照。',
  'The page kept changing, so no two screenshots in a row were equal.': '页面一直在变化，没有连续两张截图是相同的。',
  'The page does not look like the stored screenshot.': '页面的外观与已保存的截图不同。',
  'The result does not equal the stored snapshot.': '结果与已保存的快照不同。',
  'The element was found, but its text is not what the test expects.': '找到了元素，但它的文本与测试的预期不符。',
  'The element is visible where the test expects it hidden, or the reverse.': '测试期望隐藏的元素是可见的，或者相反。',
  'The locator matches more or fewer elements than the test expects.': '定位器匹配到的元素比测试预期的多或少。',
  'The element was found, but an attribute, class or style is not what the test expects.':
    '找到了元素，但它的属性、类名或样式与测试的预期不符。',
  'The control was found, but its value or state is not what the test expects.':
    '找到了控件，但它的值或状态与测试的预期不符。',
  'The browser did not reach the address that the test expects.': '浏览器没有到达测试期望的地址。',
  'The title of the page is not what the test expects.': '页面的标题与测试的预期不符。',
  'A mocked function was not called as the test expects.': '模拟函数没有按测试预期的方式被调用。',
  'A value is not what the test expects.': '某个值与测试的预期不符。',
  'The browser build that this version of Playwright needs is not on the runner.':
    '运行器上没有当前 Playwright 版本所需的浏览器。',
  'The browser cannot start, because system libraries that it needs are not installed.':
    '浏览器所需的系统库没有安装，因此无法启动。',
  'A headed browser was started on a machine with no display.': '在没有显示设备的机器上启动了有头浏览器。',
  'A process reached its memory limit and was stopped.': '某个进程达到内存上限，已被终止。',
  'A file could not be written, because the disk or a system quota is full.': '磁盘或系统配额已满，无法写入文件。',
  'The operating system refused to open another file or start another process.': '操作系统拒绝再打开文件或启动进程。',
  'A server could not start, because another process on the runner holds its port.':
    '运行器上的另一个进程占用了端口，服务器无法启动。',
  'The browser was started but never became ready. No test code ran.':
    '浏览器已启动，但始终没有就绪。测试代码没有运行。',
  'Playwright could not connect to the browser server.': 'Playwright 无法连接到浏览器服务器。',
  'The browser process ended while it was starting. No test code ran.':
    '浏览器进程在启动过程中退出。测试代码没有运行。',
  'The runner has a version of Node.js that Playwright does not support.': 'Playwright 不支持运行器上的 Node.js 版本。',
  'A worker process crashed or was killed by the system, which most often means that memory ran out.':
    '某个工作进程崩溃或被系统终止，这多半意味着内存耗尽。',
  'A worker process ended in the middle of a test.': '某个工作进程在测试中途退出。',
  'The `webServer` command ran, but its address never answered.': '`webServer` 命令已运行，但它的地址始终没有响应。',
  'The `webServer` command ended before the app answered, so no test ran.':
    '`webServer` 命令在应用响应之前就已退出，因此没有运行任何测试。',
  'An import names a file or package that is not there.': '导入的文件或包不存在。',
  'A module lacks an export that is imported, or is loaded in the wrong module format.':
    '模块缺少被导入的导出项，或加载时用错了模块格式。',
  'A test was declared where the runner did not expect it, or two versions of `@playwright/test` are installed.':
    '测试声明在了测试框架不允许的位置，或安装了两个版本的 `@playwright/test`。',
  'A test file cannot be parsed, so none of its tests ran.': '某个测试文件无法解析，其中的测试都没有运行。',
  'A test or hook asks for a fixture that does not exist or is not available there.':
    '测试或钩子所需的 fixture 不存在，或在该处不可用。',
  'A test is marked `.only`, which this run forbids.': '某个测试标记了 `.only`，而本次运行禁止这样做。',
  'The runner refused a test file because of how its tests are declared.':
    '某个测试文件声明测试的方式有误，被测试框架拒绝。',
  'No test matched the folders and filters of this run.': '没有测试符合本次运行的目录和过滤条件。',
  'The matcher does not exist, or does not take this kind of value.': '该匹配器不存在，或不接受这种类型的值。',
  'The test opens an address that does not start with `http://` or `https://`.':
    '测试打开的地址不以 `http://` 或 `https://` 开头。',
  'The address is not a full URL. With a path, that means `baseURL` is not set.':
    '该地址不是完整的 URL。如果传入的是路径，说明没有设置 `baseURL`。',
  'A call was given a value of the wrong type, often from an environment variable that is not set.':
    '某次调用收到了类型不对的值，常见原因是环境变量没有设置。',
  'The test is marked as expected to fail, and it passed.': '该测试被标记为预期失败，却通过了。',
  'The `storageState` file was not written, so the sign-in setup failed or did not run.':
    '`storageState` 文件没有生成，说明登录的准备步骤失败或没有运行。',
  'A token or session was refused because it is too old.': '令牌或会话因过期而被拒绝。',
  'A service did not accept the credentials that it was given.': '某个服务不接受所提供的凭据。',
  'The server answered 401 or 403: the session or token is missing, stale or lacks a right.':
    '服务器返回了 401 或 403：会话或令牌缺失、过期，或权限不足。',
  "The browser blocked a request to another origin, because the answer does not allow the page's origin.":
    '响应没有允许页面所在的源，浏览器因此拦截了跨源请求。',
  'Nothing listens at the address: the app or a service that it needs is not running there.':
    '该地址上没有进程在监听：应用或它依赖的服务没有在那里运行。',
  'The host name has no address from where the tests run.': '在运行测试的地方，该主机名解析不出地址。',
  "The server's certificate or TLS setup is not accepted.": '服务器的证书或 TLS 配置不被接受。',
  'No connection to the host or its proxy could be made.': '无法与该主机或它的代理建立连接。',
  'The browser was offline, or its network changed during a request.':
    '浏览器处于离线状态，或网络在请求期间发生了变化。',
  'The server closed the connection without a full answer. It crashed, restarted or closed an idle socket.':
    '服务器没有给出完整的响应就关闭了连接。它可能已崩溃、重启，或关闭了空闲的套接字。',
  'The address keeps redirecting and never gives a page.': '该地址不断重定向，始终没有返回页面。',
  'The answer was 502, 503 or 504: the service is down, overloaded or still starting.':
    '响应为 502、503 或 504：服务已停止、过载，或仍在启动。',
  'The service refused a request because too many were sent.': '请求过多，服务因此拒绝了请求。',
  'The server failed while it handled a request.': '服务器在处理请求时出错。',
  'The server answered with an error status: the address or the data sent is not what it expects.':
    '服务器返回了错误状态码：地址或发送的数据不符合它的要求。',
  'The page did not finish loading: another navigation, a download or the end of the test cut it off.':
    '页面没有加载完：另一次导航、下载或测试结束打断了它。',
  'Text that should be JSON is not. Often an error page came instead of data.':
    '本应是 JSON 的文本不是 JSON。常见原因是返回了错误页面而不是数据。',
  'A request got no answer.': '某个请求没有得到响应。',
  'The browser refused to show a page in an iframe, because of `X-Frame-Options` or a content security policy.':
    '由于 `X-Frame-Options` 或内容安全策略，浏览器拒绝在 iframe 中显示页面。',
  "The page's content security policy does not allow a script, style or connection that it uses.":
    '页面的内容安全策略不允许它用到的某个脚本、样式或连接。',
  'A script tried to read a frame of another origin, which browsers forbid.':
    '脚本试图读取另一个源的框架，而浏览器禁止这样做。',
  'The iframe was removed or replaced while the test was using it.': '测试正在使用该 iframe 时，它被移除或替换了。',
  'The frame locator matches an element that is not an iframe.': '框架定位器匹配到的元素不是 iframe。',
  'The page navigated away while the test was running a script in it.': '测试正在页面中运行脚本时，页面跳转了。',
  'The page started another navigation before this one finished.': '这次导航尚未完成，页面又开始了另一次导航。',
  'A check in the test did not hold.': '测试中的某项检查不成立。',
  'The test waited for a request or its answer, and none matched.': '测试在等待某个请求或它的响应，但没有一个匹配。',
  'The test waited for an event such as a download or a popup, and it did not happen.':
    '测试在等待下载、弹窗之类的事件，但它没有发生。',
  'The test waited for the network to go quiet, and the page kept sending requests.':
    '测试在等待网络空闲，而页面一直在发送请求。',
  'The test waited for the page to reach an address, and it did not.': '测试在等待页面到达某个地址，但它没有到达。',
  'The page did not finish loading: the server, or something that the page loads, is slow or hangs.':
    '页面没有加载完：服务器或页面加载的某项资源很慢，或已卡住。',
  'The server took the request but did not answer in time.': '服务器收到了请求，但没有及时响应。',
  'The test polled a condition until its time ran out.': '测试反复检查某个条件，直到超时。',
  'A hook that runs before or after the tests did not finish in time.': '在测试之前或之后运行的某个钩子没有及时完成。',
  'A fixture did not finish setting up or tearing down in time.': '某个 fixture 没有及时完成准备或清理。',
  'The run reached `globalTimeout`, so the remaining tests did not run.':
    '运行达到了 `globalTimeout`，其余的测试没有运行。',
  'An action did not finish in time.': '某个操作没有及时完成。',
  'The test did not finish within its time limit.': '测试没有在时限内完成。',
  'A call ran after its page was closed. It was not awaited, the test had ended, or the browser died.':
    '某次调用在页面关闭之后才执行。可能是没有等待它完成、测试已经结束，或浏览器已终止。',
  'A route handler answered a request that was already answered.': '路由处理函数响应了一个已经响应过的请求。',
  'A file or program that the code opens is not there.': '代码要打开的文件或程序不存在。',
  'The operating system refused access to a file or port.': '操作系统拒绝了对文件或端口的访问。',
  'The database refused a record because an equal one exists, often from another test or an earlier attempt.':
    '数据库中已有相同的记录，因此拒绝写入。它通常来自别的测试或上一次尝试。',
  'Code used a value that is `undefined` or `null`.': '代码使用的某个值是 `undefined` 或 `null`。',
  'Code used a variable or function that does not exist there.': '代码使用的变量或函数在该处不存在。',
  'A file cannot be parsed.': '某个文件无法解析。',
};

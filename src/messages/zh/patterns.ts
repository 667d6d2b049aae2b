import type * as en from '../en/patterns.ts';
import { zh } from './spacing.ts';

const KNOWN: typeof en.KNOWN = {
  'page-crashed': {
    title: '浏览器崩溃',
    rootCause: '页面所在的浏览器进程已终止。在 CI 上，这多半是内存或共享内存不足。',
    suggestions: [
      '重新运行作业。如果再次崩溃，请减少工作进程或换用更大的运行器。',
      '在 Docker 中，请用 `--ipc=host` 启动容器。',
    ],
  },
  'login-redirect': {
    title: '页面停在了登录页',
    rootCause: '测试期望的是另一个地址，浏览器却停在登录页：登录失败，或会话已丢失。',
    suggestions: ['检查测试账号的凭据，并确认保存的 `storageState` 没有过期。'],
  },
  'status-unauthorized': {
    title: '请求未获授权',
    rootCause: '本应成功的请求返回了 401 或 403。',
    suggestions: ['确认请求带有有效的会话或令牌，且角色正确。'],
  },
  'strict-mode': {
    title: '定位器匹配到多个元素',
    rootCause: '定位器只能匹配一个元素，却匹配到了多个。',
    suggestions: ['如果多出的元素本该在页面上，请用 `exact: true`、父元素或 `filter()` 缩小定位范围。'],
  },
  'invalid-selector': {
    title: '选择器无效',
    rootCause: '选择器无法解析。',
    suggestions: ['修正选择器，或改用 `getByRole` 或 `getByTestId`。'],
  },
  'wrong-element-kind': {
    title: '元素的类型不对',
    rootCause: '定位器找到的元素不支持该操作。',
    suggestions: ['让定位器指向控件本身，或改用适合该元素的操作。'],
  },
  'checkbox-unchanged': {
    title: '复选框的状态没有改变',
    rootCause: '复选框被点击后，状态没有改变。',
    suggestions: ['检查它的事件处理函数。如果状态稍后才更新，请先用 `click()`，再用 `toBeChecked()`。'],
  },
  'click-intercepted': {
    title: '目标被另一个元素遮挡',
    rootCause: '元素存在，但另一个元素盖在它上面，会截获点击。',
    suggestions: ['确认遮挡的元素是否应该出现。如果是，请先关闭它，或使用 `page.addLocatorHandler()`。'],
  },
  'option-missing': {
    title: '列表中缺少选项',
    rootCause: '找到了列表，但其中没有测试要选的选项。',
    suggestions: ['将选项的标签和值与列表对照，并检查填充列表的数据。'],
  },
  'element-detached': {
    title: '元素被替换',
    rootCause: '测试正在操作该元素时，它被移出了页面。',
    suggestions: ['用定位器代替元素句柄，并等待页面渲染完成。'],
  },
  'element-disabled': {
    title: '元素一直处于禁用状态',
    rootCause: '找到了元素，但它始终不可用或不可编辑。',
    suggestions: ['检查启用它的条件：表单有效、数据已加载，或具备权限。'],
  },
  'element-hidden': {
    title: '元素一直处于隐藏状态',
    rootCause: '元素在页面中，但始终不可见。',
    suggestions: ['检查让它显示的条件，并确认定位器匹配到的不是另一个隐藏的同类元素。'],
  },
  'element-unstable': {
    title: '元素一直在移动',
    rootCause: '找到了元素，但它始终没有停止移动。',
    suggestions: ['在测试中关闭动画，或等待动画结束。'],
  },
  'element-lingers': {
    title: '元素没有消失',
    rootCause: '测试等待某个元素消失，但它一直都在。',
    suggestions: ['检查本应移除它的请求或步骤。'],
  },
  'frame-content-missing': {
    title: '找不到 iframe 中的元素',
    rootCause: 'iframe 没有加载，或其中没有该元素。',
    suggestions: ['检查 iframe 的选择器和地址，并查看控制台中有没有拒绝嵌入的消息。'],
  },
  'element-not-found': {
    title: '找不到元素',
    rootCause: '在测试等待期间，定位器始终没有匹配到元素。',
    suggestions: ['将定位器与失败时的页面对照：元素可能已改名、已删除，或测试根本没走到那一步。'],
  },
  'snapshot-missing': {
    title: '缺少基准快照',
    rootCause: '该测试在此浏览器和平台上没有已保存的快照。',
    suggestions: ['在与 CI 相同的系统上用 `--update-snapshots` 运行测试，并提交结果。'],
  },
  'screenshot-unstable': {
    title: '页面始终不稳定，无法截图',
    rootCause: '页面一直在变化，没有连续两张截图是相同的。',
    suggestions: ['用 `mask` 或 `stylePath` 隐藏变动的部分。'],
  },
  'screenshot-mismatch': {
    title: '截图不一致',
    rootCause: '页面的外观与已保存的截图不同。',
    suggestions: ['在报告中打开图像差异。如果新外观是有意的，请用 `--update-snapshots` 运行。'],
  },
  'snapshot-mismatch': {
    title: '快照不一致',
    rootCause: '结果与已保存的快照不同。',
    suggestions: ['查看差异。如果是有意的，请更新快照。'],
  },
  'text-mismatch': {
    title: '元素的文本不符',
    rootCause: '找到了元素，但它的文本与测试的预期不符。',
    suggestions: ['如果新文本是有意的，请更新测试。否则请追查这个值的来源。'],
  },
  'visibility-mismatch': {
    title: '元素的可见性不符',
    rootCause: '测试期望隐藏的元素是可见的，或者相反。',
    suggestions: ['检查显示该元素的条件，以及断言之前的那一步。'],
  },
  'count-mismatch': {
    title: '元素的数量不符',
    rootCause: '定位器匹配到的元素比测试预期的多或少。',
    suggestions: ['检查列表背后的数据，以及是否有别的测试改动了它。'],
  },
  'attribute-mismatch': {
    title: '元素的属性不符',
    rootCause: '找到了元素，但它的属性、类名或样式与测试的预期不符。',
    suggestions: ['如果新的页面结构是有意的，请更新测试。'],
  },
  'control-state-mismatch': {
    title: '控件的状态不符',
    rootCause: '找到了控件，但它的值或状态与测试的预期不符。',
    suggestions: ['检查本应改变该控件的那一步。'],
  },
  'url-mismatch': {
    title: '页面的地址不符',
    rootCause: '浏览器没有到达测试期望的地址。',
    suggestions: ['检查本应触发跳转的操作，以及页面上有没有重定向或错误。'],
  },
  'title-mismatch': {
    title: '页面的标题不符',
    rootCause: '页面的标题与测试的预期不符。',
    suggestions: ['确认加载的是正确的页面。如果新标题是有意的，请更新测试。'],
  },
  'mock-calls-mismatch': {
    title: '模拟函数的调用不符',
    rootCause: '模拟函数没有按测试预期的方式被调用。',
    suggestions: ['将记录到的调用与预期的调用对照。'],
  },
  'value-mismatch': {
    title: '值不符',
    rootCause: '某个值与测试的预期不符。',
    suggestions: ['如果新值是有意的，请更新测试。否则请追查它的来源。'],
  },
  'browser-missing': {
    title: '浏览器未安装',
    rootCause: '运行器上没有当前 Playwright 版本所需的浏览器。',
    suggestions: [
      '在测试之前运行 `npx playwright install --with-deps`。',
      '如果浏览器来自缓存或 Docker 镜像，请让它与 `@playwright/test` 的版本保持一致。',
    ],
  },
  'browser-dependencies': {
    title: '运行器缺少系统库',
    rootCause: '浏览器所需的系统库没有安装，因此无法启动。',
    suggestions: ['运行 `npx playwright install-deps`，或使用 Playwright 的 Docker 镜像。'],
  },
  'no-display': {
    title: '运行器没有显示设备',
    rootCause: '在没有显示设备的机器上启动了有头浏览器。',
    suggestions: ['在 CI 上以无头模式运行，或用 `xvfb-run` 启动测试。'],
  },
  'out-of-memory': {
    title: '运行器内存耗尽',
    rootCause: '某个进程达到内存上限，已被终止。',
    suggestions: ['减少工作进程、换用更大的运行器，或用 `NODE_OPTIONS=--max-old-space-size=4096` 调高堆上限。'],
  },
  'disk-full': {
    title: '运行器磁盘空间不足',
    rootCause: '磁盘或系统配额已满，无法写入文件。',
    suggestions: ["清理运行器的空间，或少保留一些文件：`trace: 'retain-on-failure'` 和 `video: 'retain-on-failure'`。"],
  },
  'system-limit': {
    title: '运行器的文件数或进程数已达上限',
    rootCause: '操作系统拒绝再打开文件或启动进程。',
    suggestions: ['减少工作进程，或调高运行器的 `ulimit`。'],
  },
  'port-taken': {
    title: '端口已被占用',
    rootCause: '运行器上的另一个进程占用了端口，服务器无法启动。',
    suggestions: [
      '停止占用端口的进程，或为每个作业分配各自的端口。',
      '如果前面的步骤有意启动了应用，请设置 `reuseExistingServer: true`。',
    ],
  },
  'browser-launch-timeout': {
    title: '浏览器启动超时',
    rootCause: '浏览器已启动，但始终没有就绪。测试代码没有运行。',
    suggestions: ['重新运行作业。如果再次出现，请设置 `DEBUG=pw:browser` 并检查运行器的负载。'],
  },
  'browser-unreachable': {
    title: '无法连接远程浏览器',
    rootCause: 'Playwright 无法连接到浏览器服务器。',
    suggestions: ['确认浏览器服务器正在运行，且 Playwright 的版本相同。'],
  },
  'browser-launch-failed': {
    title: '浏览器未能启动',
    rootCause: '浏览器进程在启动过程中退出。测试代码没有运行。',
    suggestions: ['设置 `DEBUG=pw:browser`，查看浏览器自身的错误。'],
  },
  'node-too-old': {
    title: 'Node.js 版本过旧',
    rootCause: 'Playwright 不支持运行器上的 Node.js 版本。',
    suggestions: ['在 `actions/setup-node` 中选用较新的版本。'],
  },
  'worker-killed': {
    title: '测试进程被终止',
    rootCause: '某个工作进程崩溃或被系统终止，这多半意味着内存耗尽。',
    suggestions: ['重新运行作业。如果再次出现，请减少工作进程或换用更大的运行器。'],
  },
  'worker-exited': {
    title: '测试进程提前退出',
    rootCause: '某个工作进程在测试中途退出。',
    suggestions: ['在测试加载的代码中查找 `process.exit` 或未捕获的错误。'],
  },
  'web-server-timeout': {
    title: 'Web 服务器启动超时',
    rootCause: '`webServer` 命令已运行，但它的地址始终没有响应。',
    suggestions: [
      "在 `webServer` 上设置 `stdout: 'pipe'`，然后在作业日志中查看服务器的输出。",
      '确认 `url` 中的端口正是应用监听的端口，且 `timeout` 足够完成构建。',
    ],
  },
  'web-server-exited': {
    title: 'Web 服务器未能启动',
    rootCause: '`webServer` 命令在应用响应之前就已退出，因此没有运行任何测试。',
    suggestions: ['在作业日志中查看服务器的输出，或自己运行一次 `webServer` 命令。'],
  },
  'module-not-found': {
    title: '找不到模块',
    rootCause: '导入的文件或包不存在。',
    suggestions: ['检查路径及其大小写，并确认该包已写入 `package.json` 且已安装。'],
  },
  'module-format': {
    title: '模块无法加载',
    rootCause: '模块缺少被导入的导出项，或加载时用错了模块格式。',
    suggestions: ['检查导出项的名称，以及 `package.json` 中的 `type`。'],
  },
  'misplaced-test-call': {
    title: '在测试运行之外调用了 Playwright',
    rootCause: '测试声明在了测试框架不允许的位置，或安装了两个版本的 `@playwright/test`。',
    suggestions: ['运行 `npm ls @playwright/test playwright`，只保留一个版本。', '确认配置文件没有导入测试文件。'],
  },
  'spec-syntax-error': {
    title: '测试文件有语法错误',
    rootCause: '某个测试文件无法解析，其中的测试都没有运行。',
    suggestions: ['修正错误所指的那一行。`npx playwright test --list` 可以检查每个文件能否加载。'],
  },
  'fixture-misused': {
    title: 'fixture 用法有误',
    rootCause: '测试或钩子所需的 fixture 不存在，或在该处不可用。',
    suggestions: ['从定义该 fixture 的文件导入 `test`，并检查它的名称和作用域。'],
  },
  'focused-test': {
    title: '测试中遗留了独占运行标记',
    rootCause: '某个测试标记了 `.only`，而本次运行禁止这样做。',
    suggestions: ['删除 `.only`。'],
  },
  'invalid-suite': {
    title: '测试文件的结构有误',
    rootCause: '某个测试文件声明测试的方式有误，被测试框架拒绝。',
    suggestions: ['按错误提示修改文件。每个测试都要有各自的标题，共用的代码应放在测试文件之外。'],
  },
  'no-tests': {
    title: '没有找到测试',
    rootCause: '没有测试符合本次运行的目录和过滤条件。',
    suggestions: ['检查 `testDir`、`testMatch` 和命令行上的过滤条件，以及此前出现的错误。'],
  },
  'matcher-misused': {
    title: '匹配器用法有误',
    rootCause: '该匹配器不存在，或不接受这种类型的值。',
    suggestions: ['把定位器或页面本身传给 `expect`，并检查匹配器的名称。'],
  },
  'address-without-scheme': {
    title: '地址缺少协议',
    rootCause: '测试打开的地址不以 `http://` 或 `https://` 开头。',
    suggestions: ['补上协议，或设置 `baseURL` 后传入路径。'],
  },
  'invalid-url': {
    title: '地址无效',
    rootCause: '该地址不是完整的 URL。如果传入的是路径，说明没有设置 `baseURL`。',
    suggestions: ['检查 `baseURL`，并确认 CI 上设置了它所用的变量。'],
  },
  'undefined-argument': {
    title: '调用的参数缺失或有误',
    rootCause: '某次调用收到了类型不对的值，常见原因是环境变量没有设置。',
    suggestions: ['检查这个值的来源。在来自复刻仓库的拉取请求中，机密是空的。'],
  },
  'unexpected-pass': {
    title: '标记为失败的测试通过了',
    rootCause: '该测试被标记为预期失败，却通过了。',
    suggestions: ['如果缺陷已修复，请删除 `test.fail()`。'],
  },
  'storage-state-missing': {
    title: '缺少已保存的登录状态',
    rootCause: '`storageState` 文件没有生成，说明登录的准备步骤失败或没有运行。',
    suggestions: ['确认负责准备的项目已通过，并已列入本项目的 `dependencies`。'],
  },
  'token-expired': {
    title: '令牌已过期',
    rootCause: '令牌或会话因过期而被拒绝。',
    suggestions: ['每次运行时重新登录，不要沿用保存的状态；或者更新机密。'],
  },
  'credentials-refused': {
    title: '凭据被拒绝',
    rootCause: '某个服务不接受所提供的凭据。',
    suggestions: ['确认已为此作业设置机密。来自复刻仓库的拉取请求拿不到机密。'],
  },
  'http-unauthorized': {
    title: '请求未获授权',
    rootCause: '服务器返回了 401 或 403：会话或令牌缺失、过期，或权限不足。',
    suggestions: ['确认请求带有有效的会话或令牌，且角色正确。'],
  },
  'cors-blocked': {
    title: '请求被 CORS 拦截',
    rootCause: '响应没有允许页面所在的源，浏览器因此拦截了跨源请求。',
    suggestions: ['将服务器的 `Access-Control-Allow-*` 响应头与测试所用的源对照。'],
  },
  'connection-refused': {
    title: '连接被拒绝',
    rootCause: '该地址上没有进程在监听：应用或它依赖的服务没有在那里运行。',
    suggestions: ['确认服务器在测试开始前已启动并保持运行，且主机和端口正确。'],
  },
  'host-not-found': {
    title: '主机名无法解析',
    rootCause: '在运行测试的地方，该主机名解析不出地址。',
    suggestions: ['检查 `baseURL` 或服务地址中的主机名，并确认运行器能访问该网络。'],
  },
  'certificate-refused': {
    title: '安全连接被拒绝',
    rootCause: '服务器的证书或 TLS 配置不被接受。',
    suggestions: ['更新证书，或信任它的颁发者。如果是测试服务器，可设置 `ignoreHTTPSErrors: true`。'],
  },
  'host-unreachable': {
    title: '无法访问主机',
    rootCause: '无法与该主机或它的代理建立连接。',
    suggestions: ['确认服务正在运行，并检查它与运行器之间的防火墙、VPN 或代理。'],
  },
  'network-lost': {
    title: '网络中断',
    rootCause: '浏览器处于离线状态，或网络在请求期间发生了变化。',
    suggestions: ['检查测试是否设置了 `offline`，或测试期间运行器上是否有容器启停。'],
  },
  'connection-dropped': {
    title: '服务器断开了连接',
    rootCause: '服务器没有给出完整的响应就关闭了连接。它可能已崩溃、重启，或关闭了空闲的套接字。',
    suggestions: ['查看请求发生时的服务器日志。'],
  },
  'redirect-loop': {
    title: '页面循环重定向',
    rootCause: '该地址不断重定向，始终没有返回页面。',
    suggestions: ['在跟踪记录中逐个查看重定向。常见原因是登录守卫把登录页也拦截了。'],
  },
  'gateway-error': {
    title: '服务不可用',
    rootCause: '响应为 502、503 或 504：服务已停止、过载，或仍在启动。',
    suggestions: ['检查服务的健康状况，然后重新运行作业。'],
  },
  'rate-limited': {
    title: '服务限制了请求频率',
    rootCause: '请求过多，服务因此拒绝了请求。',
    suggestions: ['减少工作进程、为测试调高限额，或模拟该服务。'],
  },
  'server-error': {
    title: '服务器返回了错误',
    rootCause: '服务器在处理请求时出错。',
    suggestions: ['查看响应正文和服务器日志。'],
  },
  'request-refused': {
    title: '服务器拒绝了请求',
    rootCause: '服务器返回了错误状态码：地址或发送的数据不符合它的要求。',
    suggestions: ['将请求与本应处理它的路由对照。'],
  },
  'navigation-aborted': {
    title: '导航被中止',
    rootCause: '页面没有加载完：另一次导航、下载或测试结束打断了它。',
    suggestions: ['等待前一个操作完成，并检查该地址是否会触发下载。'],
  },
  'not-json': {
    title: '响应不是 JSON',
    rootCause: '本应是 JSON 的文本不是 JSON。常见原因是返回了错误页面而不是数据。',
    suggestions: ['解析之前，先检查响应的状态码和正文。'],
  },
  'request-failed': {
    title: '请求失败',
    rootCause: '某个请求没有得到响应。',
    suggestions: ['在跟踪记录中找到该请求，并检查它是否被测试中的 `route` 中止。'],
  },
  'embedding-refused': {
    title: '页面不允许在 iframe 中显示',
    rootCause: '由于 `X-Frame-Options` 或内容安全策略，浏览器拒绝在 iframe 中显示页面。',
    suggestions: ['在被嵌入页面的 `frame-ancestors` 中允许外层页面的源，并在 `frame-src` 中允许被嵌入页面的源。'],
  },
  'csp-blocked': {
    title: '资源被安全策略拦截',
    rootCause: '页面的内容安全策略不允许它用到的某个脚本、样式或连接。',
    suggestions: ['把该来源加入错误信息所指的指令。'],
  },
  'cross-origin-frame': {
    title: '脚本访问了跨源的框架',
    rootCause: '脚本试图读取另一个源的框架，而浏览器禁止这样做。',
    suggestions: ['在测试中使用 `frameLocator()`，在应用中使用 `postMessage`。'],
  },
  'frame-detached': {
    title: 'iframe 被移除',
    rootCause: '测试正在使用该 iframe 时，它被移除或替换了。',
    suggestions: ['使用 `frameLocator()`，它会在每次操作时重新查找 iframe。'],
  },
  'not-a-frame': {
    title: '该元素不是 iframe',
    rootCause: '框架定位器匹配到的元素不是 iframe。',
    suggestions: ['让框架定位器指向 `<iframe>` 本身。'],
  },
  'context-destroyed': {
    title: '脚本运行期间页面发生了跳转',
    rootCause: '测试正在页面中运行脚本时，页面跳转了。',
    suggestions: ['先用 `page.waitForURL()` 等待跳转，或改用定位器。'],
  },
  'navigation-interrupted': {
    title: '两次导航相互冲突',
    rootCause: '这次导航尚未完成，页面又开始了另一次导航。',
    suggestions: ['用 `page.waitForURL()` 等待上一步的重定向。'],
  },
  'assertion-failed': {
    title: '断言失败',
    rootCause: '测试中的某项检查不成立。',
    suggestions: ['对照错误中的期望值和实际值。'],
  },
  'response-timeout': {
    title: '预期的请求没有出现',
    rootCause: '测试在等待某个请求或它的响应，但没有一个匹配。',
    suggestions: ['将等待的地址与跟踪记录中的请求对照，并在发出请求的操作之前就开始等待。'],
  },
  'event-timeout': {
    title: '预期的事件没有发生',
    rootCause: '测试在等待下载、弹窗之类的事件，但它没有发生。',
    suggestions: ['在操作之前就开始等待，并确认该操作仍会触发这个事件。'],
  },
  'network-never-idle': {
    title: '网络始终没有空闲',
    rootCause: '测试在等待网络空闲，而页面一直在发送请求。',
    suggestions: ['改为等待某个元素，不要等待 `networkidle`。'],
  },
  'url-timeout': {
    title: '预期的跳转没有发生',
    rootCause: '测试在等待页面到达某个地址，但它没有到达。',
    suggestions: ['检查本应触发跳转的操作，以及页面上有没有错误。'],
  },
  'navigation-timeout': {
    title: '页面加载超时',
    rootCause: '页面没有加载完：服务器或页面加载的某项资源很慢，或已卡住。',
    suggestions: ['在跟踪记录中查找尚未完成的请求。'],
  },
  'api-timeout': {
    title: '请求超时未响应',
    rootCause: '服务器收到了请求，但没有及时响应。',
    suggestions: ['在服务器日志中查看该请求。'],
  },
  'condition-timeout': {
    title: '条件始终不成立',
    rootCause: '测试反复检查某个条件，直到超时。',
    suggestions: ['检查本应使该条件成立的环节。'],
  },
  'hook-timeout': {
    title: '钩子超时',
    rootCause: '在测试之前或之后运行的某个钩子没有及时完成。',
    suggestions: ['找出钩子中卡住的步骤。如果只是慢，请在钩子中调用 `test.setTimeout()`。'],
  },
  'fixture-timeout': {
    title: 'fixture 超时',
    rootCause: '某个 fixture 没有及时完成准备或清理。',
    suggestions: ['找出 fixture 中卡住的步骤。如果只是慢，请为它单独设置 `timeout`。'],
  },
  'run-timeout': {
    title: '整次运行超时',
    rootCause: '运行达到了 `globalTimeout`，其余的测试没有运行。',
    suggestions: ['修复卡住的测试、对测试套件分片，或调高 `globalTimeout`。'],
  },
  'action-timeout': {
    title: '操作超时',
    rootCause: '某个操作没有及时完成。',
    suggestions: ['查看调用日志的最后一行，了解它在等待什么。'],
  },
  'test-timeout': {
    title: '测试超时',
    rootCause: '测试没有在时限内完成。',
    suggestions: ['打开跟踪记录，查看时间花在了哪一步。'],
  },
  'target-closed': {
    title: '页面过早关闭',
    rootCause: '某次调用在页面关闭之后才执行。可能是没有等待它完成、测试已经结束，或浏览器已终止。',
    suggestions: ['查找遗漏的 `await`，以及同一测试中更早出现的错误。'],
  },
  'route-handled-twice': {
    title: '模拟的请求被响应了两次',
    rootCause: '路由处理函数响应了一个已经响应过的请求。',
    suggestions: ['`fulfill`、`continue`、`abort` 和 `fallback` 只调用其中一个，且只调用一次。'],
  },
  'file-missing': {
    title: '文件不存在',
    rootCause: '代码要打开的文件或程序不存在。',
    suggestions: ['确认它已提交或会在 CI 上构建，且路径不依赖工作目录。'],
  },
  'permission-denied': {
    title: '文件无法使用',
    rootCause: '操作系统拒绝了对文件或端口的访问。',
    suggestions: ['检查运行作业的用户，以及是否有别的进程占用该文件。'],
  },
  'duplicate-record': {
    title: '记录已存在',
    rootCause: '数据库中已有相同的记录，因此拒绝写入。它通常来自别的测试或上一次尝试。',
    suggestions: ['让每个测试和每次尝试使用各自的数据，或在它们之间重置数据库。'],
  },
  'missing-value': {
    title: '代码使用了缺失的值',
    rootCause: '代码使用的某个值是 `undefined` 或 `null`。',
    suggestions: ['找到调用栈中第一行属于你的代码，从那里追查这个值。'],
  },
  'missing-name': {
    title: '代码使用了不存在的名称',
    rootCause: '代码使用的变量或函数在该处不存在。',
    suggestions: ['检查是否改过名或遗漏了导入。`page.evaluate()` 中的代码看不到测试里的变量。'],
  },
  'syntax-error': {
    title: '文件有语法错误',
    rootCause: '某个文件无法解析。',
    suggestions: ['修正错误所指的那一行。'],
  },
};

export const patterns: typeof en.patterns = {
  title: (id) => KNOWN[id].title,
  rootCause: (id) => KNOWN[id].rootCause,
  suggestion: (id, index) => KNOWN[id].suggestions[index] ?? '',
  matchesConfig: (id) => zh`该错误符合配置文件中的模式${id}。`,
};

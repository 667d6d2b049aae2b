// Why a hunk is a suspect: core/suspects.
export const sentences = {
  'The test reaches {code} {via}, and this hunk changes what it does.':
    '测试{via}执行到{code}，而这处改动改变了它的行为。',
  'It drops {quote}, which other code still reads.': '它去掉了{quote}，而其他代码仍在读取它。',
  'It reads {quote}, which nothing in the repository sets.': '它读取了{quote}，而仓库中没有任何地方设置这个值。',

  '{quote} takes the click, and this hunk adds {quote2}.': '{quote}截获了点击，而这处改动添加了{quote2}。',
  'The element stays {state}, and this hunk changes what makes it {state2}.':
    '该元素一直处于{state}状态，而这处改动改变了使它{state2}的条件。',
  'The element stays {state}, and this hunk changes what makes something on that page {state2}.':
    '该元素一直处于{state}状态，而这处改动改变了使该页面上某个元素{state2}的条件。',
  'The locator matches more than one element, and this hunk adds another {quote}.':
    '定位器匹配到不止一个元素，而这处改动又添加了一个{quote}。',
  'The test takes {quote} for a {role}, and this hunk makes it a {role2}.':
    '测试把{quote}当作{role}，而这处改动把它变成了{role2}。',
  'The test takes {quote} for a {role}, and this hunk makes it another kind of {role2}.':
    '测试把{quote}当作{role}，而这处改动把它变成了另一种{role2}。',

  'The error is thrown on a line of this hunk.': '错误正是从这处改动中的某一行抛出的。',
  "The error's stack passes through this hunk.": '错误的调用栈经过这处改动。',
  "The error's stack passes through the function that this hunk changes.": '错误的调用栈经过这处改动所修改的函数。',
  'The error names {quote}, and this hunk {use} it.': '错误提到了{quote}，而这处改动{use}。',
  'The error is about {quote}, which this hunk sets.': '错误与{quote}有关，而它正是这处改动设置的。',
  'The browser blocked a request because of {quote}, which this hunk changes.':
    '浏览器因{quote}拦截了请求，而这处改动修改了它。',

  '{quote} cannot be found, and this change removes it.': '找不到{quote}，而此次变更删除了它。',
  '{quote} cannot be found, and this change renames it.': '找不到{quote}，而此次变更重命名了它。',
  '{quote} cannot be found, and this hunk drops the dependency.': '找不到{quote}，而这处改动去掉了该依赖。',
  'This hunk loads {quote}, which does not exist.': '这处改动加载了并不存在的{quote}。',
  'After this hunk, {flaw}.': '这处改动之后，{flaw}。',
  'The server did not start, and this hunk changes what it does at start-up.':
    '服务器未能启动，而这处改动改变了它启动时的行为。',

  'The test relies on {quote}, which this hunk takes out of the data.':
    '测试依赖{quote}，而这处改动把它从数据中删除了。',
  'The app failed, and this hunk changes its data.': '应用出错了，而这处改动修改了它的数据。',
  'This hunk adds a record of the data that the test runs on.': '这处改动在测试所用的数据中添加了一条记录。',
  'This hunk removes a record of the data that the test runs on.': '这处改动从测试所用的数据中删除了一条记录。',
  'This hunk moves a figure in the data by {n}, and the test is off by the same.':
    '这处改动使数据中的一个数值变化了{n}，而测试的偏差正好相同。',
  'This hunk moves a figure in the data by {n}, and the test is off by {n2} times that.':
    '这处改动使数据中的一个数值变化了{n}，而测试的偏差正好是它的{n2}倍。',
  'This hunk changes a value in the data that the test runs on.': '这处改动修改了测试所用数据中的一个值。',
  'This hunk changes the record with {quote}, which the test names.':
    '这处改动修改了含有{quote}的记录，而测试提到了它。',
  'This hunk changes the record with {quote}, which the test sees.':
    '这处改动修改了含有{quote}的记录，而测试会看到它。',

  'The {asker} asks for {quote}, which this hunk moves to {quote2}.':
    '{asker}请求{quote}，而这处改动把它移到了{quote2}。',
  'The {asker} asks for {quote}, which this hunk removes.': '{asker}请求{quote}，而这处改动删除了它。',
  'This hunk asks for {quote}, which answers 404.': '这处改动请求了{quote}，而它返回 404。',

  'The failure names {quote}, which this hunk takes away.': '失败信息提到了{quote}，而这处改动去掉了它。',
  'The failure names {quote}, which this hunk brings in.': '失败信息提到了{quote}，而它正是这处改动引入的。',
  'A call gave up, and this hunk allows it only {n} ms.': '某次调用超时了，而这处改动只给它{n}毫秒。',
  'The app answers {n}, and this hunk adds a case that does so.': '应用返回{n}，而这处改动添加了返回该状态码的分支。',
  'A service could not be used, and this hunk changes the address that the app calls it with.':
    '某个服务无法使用，而这处改动修改了应用调用它的地址。',
  'A service could not be used, and this hunk changes the credentials that the app calls it with.':
    '某个服务无法使用，而这处改动修改了应用调用它的凭据。',
  'The element is behind a switch, and this hunk changes that switch.':
    '该元素受一个开关控制，而这处改动修改了这个开关。',

  'This hunk adds a required field that the test does not fill, so the form is not sent.':
    '这处改动添加了一个测试没有填写的必填字段，因此表单没有提交。',
  'This hunk asks for confirmation, and Playwright dismisses a dialog that the test does not handle.':
    '这处改动会请求确认，而 Playwright 会关闭测试没有处理的对话框。',
  'The page waits in a dialog, {quote}, that this hunk adds.': '页面停在了这处改动添加的对话框{quote}上。',
  'Getting there now takes another click, on {quote}, which this hunk adds.':
    '现在要多点击一次{quote}才能到达，而它正是这处改动添加的。',

  'The element is {state}, and this hunk takes away {quote}, which other styles still use.':
    '该元素处于{state}状态，而这处改动去掉了其他样式仍在使用的{quote}。',
  '{quote} takes the click, and this hunk changes where {quote2} lies.':
    '{quote}截获了点击，而这处改动改变了{quote2}的位置。',
  '{quote} takes the click, and this hunk resizes {quote2}.': '{quote}截获了点击，而这处改动改变了{quote2}的大小。',
  'Another element takes the click, and this hunk changes how elements stack.':
    '另一个元素截获了点击，而这处改动改变了元素的层叠顺序。',
  'The element is there but hidden, and this hunk hides {quote}.': '该元素存在但被隐藏，而这处改动隐藏了{quote}。',
  'The element is not visible, and this hunk hides elements.': '该元素不可见，而这处改动隐藏了一些元素。',
  'The page looks different, and this hunk changes its styles.': '页面的外观变了，而这处改动修改了它的样式。',

  "The test's own code throws on {quote}, which this hunk uses.":
    '测试自身的代码在{quote}处抛出异常，而这处改动用到了它。',
  'This hunk makes the test ask for {quote}, which it does not get.': '这处改动让测试期望{quote}，但测试没有得到它。',
  'This hunk changes the locator that fails to {quote}.': '这处改动把失败的定位器改成了{quote}。',
  'This hunk adds the line that fails.': '失败的那一行是这处改动添加的。',
  'This hunk changes the line that fails.': '这处改动修改了失败的那一行。',
  'This hunk changes test code that ran before the failure.': '这处改动修改了失败之前运行的测试代码。',
  'The test ran out of the {n} ms that this hunk allows.': '测试用完了这处改动所给的{n}毫秒。',
  'This hunk changes the settings that the test runs with.': '这处改动修改了测试运行所用的设置。',
  "This hunk makes the test block the app's own {quote}.": '这处改动让测试拦截了应用自己的{quote}。',

  'The test expects {quote}, and this hunk turns {old} into {quote2}.':
    '测试期望{quote}，而这处改动把{old}改成了{quote2}。',
  'The test expects {quote}, and this hunk removes {old}.': '测试期望{quote}，而这处改动删除了{old}。',
  'The failure shows {quote}, which this hunk adds.': '失败信息中出现了{quote}，而它正是这处改动添加的。',
  'The test expects {quote} and gets {quote2}, which is the change that this hunk makes.':
    '测试期望{quote}，得到的却是{quote2}，这正是这处改动所做的修改。',
  'This hunk changes the format that gave {quote} into one that gives {quote2}.':
    '这处改动修改了格式：原来得到{quote}，现在得到{quote2}。',
  'The code still asks for the translation {quote}, which this hunk takes away.':
    '代码仍在使用译文{quote}，而这处改动去掉了它。',
  'This translation now needs {quote}, which the code does not pass.': '这条译文现在需要{quote}，而代码没有传入。',
};

export const groups = {
  code: { '{quote}': '{quote}', 'this code': '这段代码' },
  via: {
    'through {quote}': '经由{quote}',
    'where {quote} is shown': '在显示{quote}的地方',
    'from the test': '直接',
    'on every request': '在每次请求时都会',
    'as every test does': '和其他所有测试一样会',
  },
  state: { hidden: '隐藏', disabled: '禁用', covered: '被遮挡', absent: '缺失' },
  use: { removes: '删除了它', 'changes the use of': '改变了它的用法', 'starts to use': '开始使用它' },
  flaw: {
    '{quote} does not parse': '{quote}无法解析',
    '{quote} imports {quote2}, which does not exist': '{quote}导入了并不存在的{quote2}',
    '{quote} imports {quote2}, which {quote3} does not export': '{quote}导入了{quote2}，而{quote3}并没有导出它',
  },
  asker: { test: '测试', page: '页面' },
  old: { it: '它', '{quote}': '{quote}' },
};

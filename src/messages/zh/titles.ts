import type * as en from '../en/titles.ts';
import { roleName } from './roles.ts';
import { zh } from './spacing.ts';

export const titles: typeof en.titles = {
  replaced: (from, to) => zh`${from}已改为${to}`,
  runTimedOut: (test) => zh`整次运行在${test}中超时`,
  unreachable: (host) => zh`无法访问${host}`,
  pageThrows: (error) => zh`页面抛出${error}`,
  serverThrows: (error) => zh`服务器抛出${error}`,
  serviceAnswers: (status) => zh`某个服务返回${status}`,
  stoppedAt: (heading) => zh`页面显示的却是${heading}`,
  answersWithError: (request, error) => zh`${request}返回了错误${error}`,
  screenshotDiffers: '截图与已存储的不一致',
  screenshotOfDiffers: (element) => zh`${element}的截图与已存储的不一致`,
  sessionLost: '登录后会话丢失',
  requestAnswers: (request, status) => zh`${request}返回${status}`,
  requestUnanswered: (request) => zh`${request}没有响应`,

  element: (name, role) => `${roleName(role ?? 'text')} ${name}`,
  absent: (element) => zh`找不到${element}`,
  ambiguous: (element) => zh`${element}匹配到多个元素`,
  covered: (element) => zh`${element}被另一个元素遮挡`,
  hidden: (element) => zh`${element}一直处于隐藏状态`,
  disabled: (element) => zh`${element}一直处于禁用状态`,
  unexpected: (element) => zh`${element}与预期不符`,

  theCountOf: (element) => zh`${element}的数量`,
  theStatus: '状态码',
  theAddress: '地址',
  theTitle: '标题',
  theValue: '值',
  theLength: '长度',
  is: (subject, received) => zh`${subject}是${received}`,
  fails: (subject, assertion) => zh`${subject}未通过${assertion}`,
  isAndFails: (subject, received, assertion) => zh`${subject}是${received}，未通过${assertion}`,
  assertionFails: (code) => zh`${code}未通过`,
  hasMore: (subject, received) => zh`${subject}多出了${received}`,
  lacks: (subject, expected) => zh`${subject}缺少${expected}`,
  differsInRedactedPart: (subject) => zh`${subject}在已脱敏的部分有差异`,
  inAnotherOrder: (subject) => zh`${subject}的顺序不同`,
  isEmpty: (subject, expected) => zh`${subject}为空，而不是${expected}`,
  differs: (subject, received, expected) => zh`${subject}是${received}，而不是${expected}`,
};

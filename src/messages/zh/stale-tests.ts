import type * as en from '../en/stale-tests.ts';
import { zh } from './spacing.ts';

export const staleTests: typeof en.staleTests = {
  notTried: (obstacle) => zh`未能试用补丁：${obstacle}。`,
  notTriedAfterStop: (stop) => zh`未能试用补丁：${stop}`,
  withdrawn: (title, error) => zh`针对此次改名的补丁试用后已撤回：${title}仍在原处失败，错误为${error}。`,
  getsFurther: (title, error) => zh`应用补丁后，${title}走得更远，随后因${error}失败。`,
  wouldShowSecret: (file) => zh`没有给出补丁，因为它会暴露${file}中的密码或密钥。`,
  failed: (reason) => zh`未能为过时的测试起草补丁：${reason}。`,
};

// Credentials that are known by their own shape, wherever they stand.
import { MASK, rule } from './rule.ts';

const TOKEN_SHAPES = [
  String.raw`gh[pousr]_\w{20,}|github_pat_\w{20,}|glpat-[\w-]{20,}|npm_[A-Za-z0-9]{30,}|hf_[A-Za-z0-9]{30,}`,
  String.raw`eyJ[\w-]{8,}\.[\w.-]*[\w-]`,
  String.raw`A[KS]IA[A-Z0-9]{16}\b|AIza[\w-]{30,}|ya29\.[\w-]{20,}|GOCSPX-[\w-]{20,}|dop_v1_\w{30,}`,
  String.raw`xox[abeprs]-[\w-]{10,}|xapp-\d[\w-]{10,}|[sr]k_(?:live|test)_\w{10,}|whsec_\w{20,}|shp(?:at|ss)_\w{20,}`,
  String.raw`sk-(?:proj|ant|svcacct)-[\w-]{20,}|sk-[A-Za-z0-9]{20,}|SG\.[\w-]{16,}\.[\w-]{16,}`,
].join('|');

export const privateKeys = rule(
  /(-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----)(?=(?:[\s+-]|\\[nr]){1,40}[\w+/-]{7})[\w+/=\s\\:,-]*?(?=-----END|[^\w+/=\s\\:,-]|$)/g,
  (_, begin) => begin + MASK,
);

// A token also starts after `%20`, an escaped newline or a colour code.
export const knownTokens = rule(
  new RegExp(String.raw`(?:(?<![\w-])|(?<=%[\dA-F]{2}|\\[nrt]|\[\d{1,2}m))(?:${TOKEN_SHAPES})`, 'g'),
  () => MASK,
);

export const webhooks = rule(
  /(hooks\.slack\.com\/\w+\/|discord\.com\/api\/webhooks\/)[\w/-]{16,}/g,
  (_, host) => host + MASK,
);

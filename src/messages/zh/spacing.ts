const joined = (left: string, right: string): string =>
  /\p{Script=Han}[!-~]|[!-~]\p{Script=Han}/u.test(left.slice(-1) + right.slice(0, 1))
    ? `${left} ${right}`
    : left + right;

/** A template for Chinese, which is set with a space between its characters and code, figures or Latin letters. */
export const zh = (texts: TemplateStringsArray, ...values: readonly (string | number)[]): string =>
  texts.flatMap((text, index) => [text, String(values[index] ?? '')]).reduce(joined);

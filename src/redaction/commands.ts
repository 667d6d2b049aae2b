// Passwords on a command line, which a failed `exec` prints whole.
import { DOUBTFUL_NAME, SECRET_NAME } from './names.ts';
import { mask, maskLiteral, type Rule, rule } from './rule.ts';
import { looksGenerated } from './values.ts';

const ARGUMENT = String.raw`"[^"\n]{1,200}"|'[^'\n]{1,200}'|[^\s"'\x60\\]+`;

function maskArgument(argument: string): string {
  if (/^["']?\$[\w{(]/.test(argument)) return argument;
  return /^["']/.test(argument) ? maskLiteral(argument) : mask(argument);
}

/** A short flag means another thing to each program: `-p` is mysql's password, and psql's port. */
const PASSWORD_FLAGS: readonly (readonly [programs: string, flag: string])[] = [
  ['curl', String.raw`(?:-[a-zA-Z]{0,4}[uU] ?|--(?:proxy-)?user[ =])["']?[^\s:"']{0,100}:`],
  ['(?:mysql|mariadb)[a-z-]{0,10}', '-p'],
  ['mongo(?:sh|dump|restore|import|export)?|(?:docker|podman|registry|az|oc|cf) login', '-p ?'],
  ['(?:redis|valkey)-cli', '(?:-a|--pass) '],
  ['sqlcmd|bcp|zip|unzip|mosquitto_[ps]ub', '-P ?'],
  ['ldap[a-z]{3,8}', '-w ?'],
  ['openssl', '(?:-k |-pass(?:in|out)? pass:)'],
  ['keytool|jarsigner', '-[a-z]{0,4}(?:store|key)pass '],
];

const PROGRAM_START = String.raw`(?<![\w.-])`;
// To the end of the line, or to the next command. A backslash continues the line.
const ARGUMENTS = String.raw`(?:\.exe)? (?:\\\r?\n|(?! (?:&&|\|\|?) )[^\n]){1,2000}`;

export const PROGRAM_HINT = new RegExp(`(?:sshpass|${PASSWORD_FLAGS.map(([programs]) => programs).join('|')})[ .]`);

export const passwordFlags: readonly Rule[] = [
  ...PASSWORD_FLAGS.map(([programs, flag]) => {
    const inCommand = rule(
      new RegExp(String.raw`(\s${flag})(?!-)(${ARGUMENT})`, 'g'),
      (_, start, value) => start + maskArgument(value),
    );
    return rule(new RegExp(`${PROGRAM_START}(?:${programs})${ARGUMENTS}`, 'g'), inCommand);
  }),
  // Its later arguments are another program's.
  rule(new RegExp(`(sshpass -p ?)(${ARGUMENT})`, 'g'), (_, start, value) => start + maskArgument(value)),
];

const SECRET_FLAG = new RegExp(`(?:${SECRET_NAME}) $`, 'i');
const DOUBTFUL_FLAG = new RegExp(`${DOUBTFUL_NAME} $`, 'i');

// "The --client-secret flag is required" is prose.
export const longFlags = rule(
  new RegExp(String.raw`((?<![\w-])--[a-z][\w-]{1,40} )(?!-)(${ARGUMENT})`, 'gi'),
  (whole, flag, value) => {
    const isSecret = SECRET_FLAG.test(flag)
      ? !/^[a-z]+[.,]?$/.test(value)
      : DOUBTFUL_FLAG.test(flag) && looksGenerated(value);
    return isSecret ? flag + maskArgument(value) : whole;
  },
);

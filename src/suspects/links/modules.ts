// A module, an export or a package that the failure names.
import { factsOf } from '../../domain/failure.ts';
import { type Message, say } from '../../messages/message.ts';
import { baseName, stemOf } from '../../text/paths.ts';
import { stringsOf } from '../../text/phrases.ts';
import { quote } from '../../text/text.ts';
import { containsWords } from '../../text/words.ts';
import type { Line } from '../edit-kind.ts';
import { type Edit, holdsLine } from '../edits.ts';
import { type Clue, type Inquiry, type Matcher, strongest } from '../inquiry.ts';

const MISSING =
  /(?:Cannot find (?:module|package)|Failed to resolve import|(?:Could not|Can't) resolve|No module named|ENOENT: [^']{0,60}) ?['"]([^'"]+)['"]/;
const DID_NOT_LOAD = /webServer|web server|SyntaxError|does not provide an export/i;
const IN_PACKAGE =
  /node_modules\/(?:\.vite\/deps\/|\.pnpm\/[^/\s]{1,200}\/node_modules\/)?((?:@[\w.-]+[/_])?[\w.-]+?)(?:\.js\b|\/)/;
const MOST_FLAWS = 50;

const errorsIn = ({ finding }: Inquiry) => [
  finding.symptom.message,
  ...factsOf(finding, 'page-error', 'server-error').map(({ message }) => message),
];

const takesAway = ({ hunk }: Edit, module: string) =>
  (hunk.status === 'removed' || hunk.status === 'renamed') && stemOf(hunk.previousPath ?? hunk.file) === stemOf(module);

const clue = (reason: Message, line?: number): Clue => ({ kind: 'module', direct: true, reason, line });

export const missingModule: Matcher = (inquiry) => {
  const module = MISSING.exec(errorsIn(inquiry).join('\n'))?.[1];
  if (!module) return undefined;
  const isModule = (text: string) =>
    text.length > 2 && `/${module}`.replace(/\.\w+$/, '').endsWith(`/${text.replace(/^[./]+|\.\w+$/g, '')}`);
  const names = ({ text }: Line) => stringsOf(text).some(isModule);
  return (edit) => {
    const name = quote(baseName(module));
    if (takesAway(edit, module))
      return clue(edit.hunk.status === 'removed' ? say.suspects.removesModule(name) : say.suspects.renamesModule(name));
    const [added, removed] = [edit.added.find(names), edit.removed.some(names)];
    if (edit.hunk.file.endsWith('package.json'))
      return removed && !added ? clue(say.suspects.dropsDependency(quote(module))) : undefined;
    return added && !removed
      ? clue(say.suspects.loadsMissingModule(quote(stringsOf(added.text).find(isModule) ?? module)), added.number)
      : undefined;
  };
};

/** A report may not hold the output of a server that failed to start, so look for what would stop one. */
export const brokenImport: Matcher = (inquiry) => {
  if (!DID_NOT_LOAD.test(errorsIn(inquiry).join('\n')) || inquiry.finding.pattern?.id === 'port-taken')
    return undefined;
  const flaws = inquiry.graph.flaws().slice(0, MOST_FLAWS);
  return (edit) =>
    strongest(
      flaws.map((flaw) => {
        const { file, start } = edit.hunk;
        const name = flaw.name?.toLowerCase() ?? '';
        const reason = say.suspects.leavesFlaw(flaw.problem);
        if (holdsLine(edit, flaw)) return clue(reason, flaw.line);
        if (!name) return file === flaw.file && start <= flaw.line ? { ...clue(reason), direct: false } : undefined;
        const dropsExport =
          file === flaw.target && containsWords(edit.before, name) && !containsWords(edit.after, name);
        return dropsExport || (!flaw.target && takesAway(edit, flaw.name ?? '')) ? clue(reason) : undefined;
      }),
    );
};

/** The error was thrown inside a package whose version the hunk changes, or names it. */
export const bumpedPackage: Matcher = (inquiry) => {
  const { finding } = inquiry;
  const errors = errorsIn(inquiry);
  const stacks = [
    ...(finding.facts.length > 0 ? (finding.capture.trace?.pageErrors ?? []) : []),
    ...finding.attempt.errors.map(({ message }) => message),
  ];
  // Every stack runs through the framework. Only the frame that threw tells.
  const throwers = [...stacks, ...errors].flatMap(
    (stack) => IN_PACKAGE.exec(/^\s*at .*/m.exec(stack)?.[0] ?? stack)?.[1] ?? [],
  );
  const isNamed = (name: string) =>
    throwers.some((thrower) => thrower.replace('_', '/') === name.replace('_', '/')) ||
    errors.some(
      (error) =>
        /\b(module|package|import|plugin)\b/i.test(error) &&
        [`'${name}'`, `"${name}"`, `'${name}/`, `"${name}/`].some((form) => error.includes(form)),
    );
  return ({ packages }) => {
    const name = packages.find((own) => !own.includes('playwright') && isNamed(own));
    return name ? { ...clue(say.suspects.bumpsNamedPackage(quote(name))), direct: !finding.outage } : undefined;
  };
};

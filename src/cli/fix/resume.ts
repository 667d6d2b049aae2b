import type { RecordFolder } from '../../adapters/fix/records.ts';
import { newSession, openSession, type Session } from '../../fix/session.ts';
import { plural } from '../../text/text.ts';
import { warn } from '../terminal.ts';
import { choose } from './questions.ts';
import { show } from './screen.ts';
import type { Settings } from './settings.ts';

/** The saved session, or a new one. Undefined when the question got no answer. `testCommand` is redacted. */
export async function sessionFor(
  { options }: Settings,
  records: RecordFolder,
  testCommand: string,
  mayAsk: boolean,
): Promise<Session | undefined> {
  const allowTestEdits = options.has('allow-test-edits');
  const fresh = { ...newSession(new Date().toISOString(), testCommand), allowTestEdits };
  const text = options.has('fresh') ? undefined : records.readSession();
  if (text === undefined) {
    if (options.has('resume')) warn(['There is no session to resume, so this is a new one.']);
    return fresh;
  }
  const saved = openSession(records.sessionFile, text);
  const kept = saved.trials.filter(({ outcome }) => outcome === 'kept').length;
  const tell = (news: string) => show(process.stderr, [{ text: news }]);
  tell(
    `A session from ${new Date(saved.startedAt).toLocaleString()} is unfinished: ${plural(saved.attempts, 'attempt')} made, ${plural(kept, 'edit')} kept.`,
  );
  const byDefault = saved.testCommand === testCommand ? 'resume' : 'fresh';
  const choice = options.has('resume')
    ? 'resume'
    : mayAsk
      ? await choose('Resume it, or start fresh?', ['resume', 'fresh'])
      : byDefault;
  if (choice === 'resume') tell('Resuming it. --fresh would start again.');
  else if (choice && !mayAsk) tell('It had another test command, so this is a new one.');
  return choice && (choice === 'resume' ? { ...saved, testCommand, allowTestEdits } : fresh);
}

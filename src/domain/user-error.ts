import { type Message, say, sentences, word } from '../messages/message.ts';

const asMessage = (given: Message | string): Message =>
  typeof given === 'string' ? say.common.verbatim(given) : given;

/**
 * Bad input or usage. Entry points print it without a stack; any other error is our bug and keeps its stack.
 * One that can reach a document, a comment or Slack takes messages. A usage error takes plain English.
 */
export class UserError extends Error {
  /** In English, as are `remedy` and `message`. */
  readonly problem: string;
  readonly remedy: string;
  /** The same, for any language. `both` is the problem and then the remedy. */
  readonly messages: Readonly<Record<'problem' | 'remedy' | 'both', Message>>;

  constructor(givenProblem: Message | string, givenRemedy: Message | string) {
    const [problem, remedy] = [asMessage(givenProblem), asMessage(givenRemedy)];
    const both = sentences(problem, remedy);
    super(word(both, 'en'));
    this.name = 'UserError';
    this.problem = word(problem, 'en');
    this.remedy = word(remedy, 'en');
    this.messages = { problem, remedy, both };
  }
}

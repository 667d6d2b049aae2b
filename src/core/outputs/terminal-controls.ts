import { printable } from './printable.ts';

// Window titles and links (OSC), cursor and mode changes (CSI), and character sets.
const SEQUENCES =
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what is matched
  /(?:\u001b\]|\u009d)[^\p{Cc}]{0,4096}(?:\u0007|\u001b\\|\u009c)|(?:\u001b\[|\u009b)[0-?]{0,64}[ -/]{0,4}[@-~]|\u001b[()][\dA-Z]/gu;

/** `printable` disarms these sequences but leaves their letters, which a model would take for part of the text. */
export const withoutTerminalControls = (text: string): string => printable(text.replace(SEQUENCES, ''));

import type { OptionSource } from '../../options/read.ts';
import type { Arguments } from '../arguments.ts';

export const settingsOf = (options: Arguments): OptionSource => options;

import { hash } from 'node:crypto';

export const shortHash = (text: string, length: number): string => hash('sha256', text).slice(0, length);

/** Each 50 cost a write against GitHub's rate limit. Causes come most urgent first, and nobody reads further. */
export const MOST_ANNOTATIONS = 200;

export type CheckAnnotation = Readonly<{
  path: string;
  startLine: number;
  endLine: number;
  level: 'notice' | 'warning' | 'failure';
  title: string;
  message: string;
}>;

export type Check = Readonly<{
  title: string;
  summary: string;
  conclusion: 'success' | 'failure' | 'neutral';
  /** At most `MOST_ANNOTATIONS`. */
  annotations: readonly CheckAnnotation[];
}>;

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
  annotations: readonly CheckAnnotation[];
}>;

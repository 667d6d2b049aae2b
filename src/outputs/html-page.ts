import { createHash } from 'node:crypto';

/** A page of src/explorer, as built. */
export type Page = Readonly<{ script: string; style: string }>;

const hashSource = (text: string) => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;

/** One file whose policy lets it run its own script and style, and load nothing. `json` is for the script to read. */
export function htmlPage({ script, style }: Page, language: string, json?: string): string {
  const policy = [
    "default-src 'none'",
    `script-src ${hashSource(script)}`,
    `style-src ${hashSource(style)}`,
    'img-src data:',
    "base-uri 'none'",
    "form-action 'none'",
  ];
  return `<!doctype html>
<html lang="${language}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy.join('; ')}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<title>Faultline</title>
<link rel="icon" href="data:,">
<style>${style}</style>
</head>
<body>
<noscript>This page needs JavaScript.</noscript>
${json ? `<script type="application/json" id="data">${json.replaceAll('<', '\\u003c')}</script>` : ''}
<script>${script}</script>
</body>
</html>
`;
}

import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { maskedData } from '@memfleet/views/outlet';
import type { PageData } from './data.ts';
import { BODY, STYLE } from './layout.ts';

export type { PageData } from './data.ts';

/** What only such a page contains. */
export const PAGE_MARK = '<meta name="generator" content="memfleet">';

/**
 * Users' text is only in the JSON, from which the script puts it in text nodes and chart labels. The policy lets that
 * one script run, and nothing load.
 */
export function toPage(data: PageData): string {
  // The build puts `browser/main.ts` there, with its chart library.
  const script = readFileSync(new URL('./page-script.txt', import.meta.url), 'utf8');
  const hash = createHash('sha256').update(script).digest('base64');
  const json = JSON.stringify(maskedData(data)).replace(
    /[^ -~]|[<>&]/g,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
${PAGE_MARK}
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${hash}'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>memfleet report</title>
<style>${STYLE}</style>
</head>
<body>${BODY}
<script type="application/json" id="data">${json}</script>
<script>${script}</script>
</body>
</html>
`;
}

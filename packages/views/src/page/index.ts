import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { maskedData } from '../outlet.ts';
import { escapeChar, printable } from '../text.ts';
import type { PageData } from './data.ts';

export { pageDataOf } from './page.ts';

/** Identifies a page that memfleet wrote, and may therefore overwrite. */
export const PAGE_MARK = '<meta name="generator" content="memfleet">';

const HOLDS_TEXT =
  '<header class="holds-text"><b>This page holds private text.</b> It has the full text of instructions, personal files and memory. Make one without <code>--with-text</code> to send.</header>';
const HOLDS_NONE =
  '<footer class="note">This page has sizes, and the names and headings of shared files. It has no text, heading or name from a personal, ignored or memory file: those have numbers. <code>--with-text</code> makes a page that has them all.</footer>';

/** The build makes these from `browser/`. */
const built = (name: string) => readFileSync(new URL(name, import.meta.url), 'utf8');

/**
 * The user's text is only in the JSON, and the script puts it in text nodes. The content security policy lets that one
 * script run, and lets nothing load.
 */
export function toPage(data: PageData): string {
  const script = built('page-script.txt');
  const hash = createHash('sha256').update(script).digest('base64');
  // A mark that reorders text could make a command look like another.
  const shown = (_: string, value: unknown) =>
    typeof value === 'string' ? value.split(/\r?\n/).map(printable).join('\n') : value;
  const json = JSON.stringify(maskedData(data), shown).replace(/[^ -~]|[<>&]/g, escapeChar);
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
${PAGE_MARK}
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${hash}'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>memfleet report${data.holdsText ? ', with private text' : ''}</title>
<style>${built('page.css')}</style>
</head>
<body>${data.holdsText ? HOLDS_TEXT : ''}
<noscript>This page needs JavaScript. <code>memfleet report --usage</code> prints the same figures.</noscript>
<main></main>${data.holdsText ? '' : HOLDS_NONE}
<script type="application/json" id="data">${json}</script>
<script>${script}</script>
</body>
</html>
`;
}

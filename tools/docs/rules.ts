import { join } from 'node:path';
import { explain, RULES } from '@memfleet/lint';
import { masked } from '@memfleet/views/outlet';
import { ROOT } from '../bundle/paths.ts';
export const RULES_PAGE = join(ROOT, 'docs/rules.md');

export function rulesPage(): string {
  const intro = [
    '<!-- Written by `npm run docs` from packages/lint/src/rules. -->',
    '# Rules',
    'The examples here are the tests of each rule. `memfleet lint --explain <rule>` prints the same entry.',
    [
      '| Rule | Fires when |',
      '|---|---|',
      ...RULES.map(({ id, summary }) => `| [\`${id}\`](#${id}) | ${summary} |`),
    ].join('\n'),
  ];
  const entries = RULES.map(({ id }) => masked(explain(id)));
  return `${[...intro, ...entries].join('\n\n')}\n`;
}

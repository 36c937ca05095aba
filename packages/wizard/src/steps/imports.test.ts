import { createSandbox } from '@memfleet/sandbox';
import { expect, it } from 'vitest';
import { withoutUnsetChoices } from '../choices.ts';
import { drive, KEYS } from '../testing/drive.tsx';

const { down } = KEYS;
const text = (chars: number) => `${'word '.repeat(chars / 5).trim()}.`;
const costOf = (frame: string) => Number(/ a +[\d,]+ +→ +([\d,]+)/.exec(frame)?.[1]?.replace(',', ''));

it('shows the tree and the inline sections, and follows each toggle with the cost of a spawn', async () => {
  const { reach, press, session } = await drive(
    createSandbox({
      'agents/a/CLAUDE.md': `# A\n\n@SOUL.md\n@style.md\n\n## Voice\n\n${text(1_000)}\n\n## Mission\n\n${text(500)}\n`,
      'agents/a/SOUL.md': `${text(4_000)}\n\n@USER.md\n`,
      'agents/a/USER.md': text(200),
      'agents/a/style.md': text(2_000),
    }),
  );
  const frame = await reach('Imports');
  expect(frame).toMatch(
    /\[ \] ├ § Voice +1,008 .*\[ \] ├ § Mission.*\[x\] ├ agents\/a\/SOUL\.md +4,010 +persona.*\[x\] │ └ agents\/a\/USER\.md.*\[ \] └ agents\/a\/style\.md +2,000 +convention/s,
  );

  const costs = [frame, await press(' '), await press(down, down, ' '), await press(down, down, ' ')].map(
    costOf,
  );
  const changes = costs.slice(1).map((cost, index) => Math.round((cost - (costs[index] as number)) / 1_000));
  expect(changes).toEqual([-1, 4, -2]);
  expect(withoutUnsetChoices(session.choices)).toEqual({
    move: ['/agents/a/CLAUDE.md#Voice', '/agents/a/style.md'],
    keep: ['/agents/a/SOUL.md'],
  });
  expect(costOf(await press(' '))).toBe(costs[2]);
});

it('says why an import has to stay', async () => {
  const { reach, press, session } = await drive(
    createSandbox({
      '~/.claude/CLAUDE.md': '@SOUL.md\n',
      '~/.claude/SOUL.md': text(50),
      'CLAUDE.md': '@USER.md\n',
      'USER.md': text(50),
    }),
  );
  expect(await reach('Imports')).toMatch(
    /›\[-\] └ ~\/\.claude\/SOUL\.md.*It has to stay: a file outside the repo imports it\./s,
  );
  await press(' ');
  expect(session.choices).toEqual({});
});

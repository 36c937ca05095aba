import { formatPointer } from '@memfleet/base/markdown';
import { showPath } from '@memfleet/model';
import { forEachAgent, type Rule } from '../rule.ts';
import { whyItMayExistElsewhere } from '../shared/absence.ts';
import { deadPointersOf, deadSlimPointersOf } from '../shared/pointers.ts';

const instructions = () => ({
  'CLAUDE.md': `${formatPointer({ path: 'SOUL.md', kind: 'persona', fromRoot: false })}\n`,
});

export const pointerDead: Rule = {
  id: 'pointer-dead',
  summary: "A pointer's file is gone.",
  explanation:
    'The agent is told to read a file that is not there, and no hook can print it. An error, or info if other clones may have the file.',
  check: forEachAgent((context) =>
    [
      ...deadPointersOf(context),
      ...deadSlimPointersOf(context).map((one) => ({ ...one, isSlims: true })),
    ].map(({ file, line, path, ...rest }) => {
      const isSlims = 'isSlims' in rest;
      const excuse = whyItMayExistElsewhere(context.fleet, path);
      const name = showPath(context.fleet, path);
      return {
        file,
        line,
        subject: name,
        severity: excuse ? 'info' : 'error',
        message: `This points to ${name}, which does not exist, so the model gets only the path.${excuse ? ` ${excuse}` : ''}`,
        fix: isSlims
          ? 'Restore the file, or delete the pointer.'
          : 'Restore the file, or correct the pointer and run `memfleet distill`.',
      };
    }),
  ),
  examples: () => ({
    bad: { ...instructions(), 'personas/SOUL.md': 'You are Nova.\n' },
    good: { ...instructions(), 'SOUL.md': 'You are Nova.\n' },
  }),
};

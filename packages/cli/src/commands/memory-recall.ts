import { realpathSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { isInside, MemfleetError } from '@memfleet/base/files';
import { planAutoRecall, recallMemories } from '@memfleet/memory';
import type { ChangeFlags } from '../flags.ts';
import { openStores } from '../open-stores.ts';
import { print, printJson } from '../terminal/output.ts';
import { wordsAndDir } from '../words-and-dir.ts';
import { change } from './memory-change.ts';

const usage = (cause: string) =>
  new MemfleetError(cause, {
    code: 'usage',
    nextStep:
      'Run `memfleet memory recall <words>` to see what a prompt would get, or `memfleet memory recall --auto`.',
  });

export async function run(operands: string[], flags: ChangeFlags & { auto?: boolean }): Promise<unknown> {
  if (flags.auto !== undefined) return setUp(operands, flags);
  if (operands.length === 0) throw usage('there are no words to recall by');
  if ((flags.agent?.length ?? 0) > 1) throw usage('a prompt goes to one agent, so give --agent once');
  const { words: prompt, dir } = wordsAndDir(operands);
  const { fleet } = await openStores(dir, flags);
  const here = fleet.files.realPath(resolve(dir ?? '.'));
  const [nearest] = fleet.agents
    .filter((one) => isInside(one.dir, here))
    .sort((a, b) => b.dir.length - a.dir.length);
  const agent = flags.agent?.[0] ?? (nearest ?? fleet.agents[0])?.name;
  const recall = recallMemories(fleet, prompt, { agent });
  if (flags.format === 'json')
    return printJson({ command: 'memory recall', root: fleet.root, agent, prompt, ...recall });
  print(
    recall.text
      ? recall.text.split('\n')
      : [
          `${agent} would be given nothing: what matches well loads already, or nothing does. \`memfleet memory search\` shows weak matches too.`,
        ],
  );
}

function setUp([dir, ...rest]: string[], flags: ChangeFlags & { auto?: boolean }): Promise<unknown> {
  if (rest.length > 0 || flags.agent)
    throw usage('--auto and --no-auto are for the whole project, and take no words');
  const script = flags.auto
    ? join(dirname(realpathSync(process.argv[1] as string)), 'recall.cjs')
    : undefined;
  return change(
    {
      name: `memory recall --${flags.auto ? '' : 'no-'}auto`,
      plan: (fleet) => planAutoRecall(fleet, { script }),
      whenEmpty: () => (flags.auto ? 'Each agent has the hook already.' : 'No agent has the hook.'),
    },
    dir,
    flags,
  );
}

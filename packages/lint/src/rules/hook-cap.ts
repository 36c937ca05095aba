import { join } from 'node:path';
import { formatNumber, listOf, plural } from '@memfleet/files';
import { type Block, type Fleet, HOOK_CAP, hookBlocks, showPath } from '@memfleet/model';
import type { Problem, Rule } from '../rule.ts';
import { NEAR_CAP } from './thresholds.ts';

const settings = { hooks: { SessionStart: [{ hooks: [{ type: 'command', command: 'cat SOUL.md' }] }] } };

export const hookCap: Rule = {
  id: 'hook-cap',
  summary: "A hook's output is past 10,000 chars or near it, or live files have outgrown their hooks.",

  check: (contexts, fleet) =>
    contexts.flatMap((context) =>
      hookBlocks(context).flatMap((block) => {
        const problem = block.loaded ? problemWith(fleet, block) : undefined;
        return problem ? [{ ...problem, agents: [context.agent] }] : [];
      }),
    ),

  examples: {
    bad: { files: { '.claude/settings.json': settings, 'SOUL.md': 'You are thorough.\n'.repeat(600) } },
    good: { files: { '.claude/settings.json': settings, 'SOUL.md': 'You are thorough.\n'.repeat(400) } },
  },
};

function problemWith(fleet: Fleet, { hook, text = '' }: Block): Omit<Problem, 'agents'> | undefined {
  if (!hook?.run) return undefined;
  const { generated, printed } = hook.run;
  if (generated) {
    if (generated.omittedLines === 0) return undefined;
    return {
      severity: 'error',
      file: join(generated.dir, 'context.json'),
      subject: generated.group,
      message: `${listOf(printed.map((path) => showPath(fleet, path)))} outgrew the ${generated.group} hooks: ${plural(generated.omittedLines, 'line does', 'lines do')} not arrive.`,
      fix: 'Run `memfleet distill`.',
      size: generated.omittedLines,
    };
  }

  if (text.length < HOOK_CAP * NEAR_CAP) return undefined;
  const prints = `This ${hook.event} hook prints ${formatNumber(text.length)} chars`;
  const isOver = text.length > HOOK_CAP;
  return {
    severity: isOver ? 'error' : 'warning',
    file: hook.file.path,
    subject: `${hook.event} ${hook.command}`,
    line: hook.file.lineOf([...hook.jsonPath, 'command']),
    message: isOver
      ? `${prints}. Past ${formatNumber(HOOK_CAP)}, the model gets only a 2,000-char preview and a file path.`
      : `${prints}. Past ${formatNumber(HOOK_CAP)}, the model will get only a 2,000-char preview.`,
    fix: 'Spread its text over several hooks, since the cap is for each. `memfleet distill` repairs one that is over it and prints only files.',
    size: text.length,
  };
}

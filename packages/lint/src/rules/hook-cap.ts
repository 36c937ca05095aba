import { join } from 'node:path';
import { formatNumber, listOf, plural } from '@memfleet/base/files';
import { refreshHook } from '@memfleet/distill';
import {
  type AgentContext,
  type Block,
  type Fleet,
  type Hook,
  hookBlocks,
  isCut,
  showPath,
} from '@memfleet/model';
import { HOOK_CAP, MANIFEST_NAME } from '@memfleet/model/hook-script';
import { newestStubOf } from '@memfleet/model/transcripts';
import { budgetsOf } from '../budgets.ts';
import type { AgentProblem } from '../rule.ts';
import { forEachAgent, type Rule } from '../rule.ts';
import { locationOfHook, settingsWithHook } from '../shared/hooks.ts';
import { TIDY } from '../shared/stores.ts';

const CAP = formatNumber(HOOK_CAP);
const SPREAD =
  'Spread its text over several hooks, since the cap is for each. `memfleet distill` repairs one that is over it and prints only files.';
const printing = (lines: number) => ({
  ...settingsWithHook('SessionStart', 'cat SOUL.md'),
  'SOUL.md': `${'You are thorough.\n'.repeat(lines)}Never push to main.\n`,
});

export const hookCap: Rule = {
  id: 'hook-cap',
  summary: "A hook's output is past 10,000 chars or near it, or live files have outgrown their hooks.",
  explanation:
    "Past the cap the model gets a 2,000-char preview and a file path. An error, and a warning from `nearCap`. A hook that cannot be read is judged by its last run in a transcript, or by the output that the client saved for a stub. `--fix` gives memfleet's own hook more parts.",
  check: forEachAgent((context) => {
    const arriving = hookBlocks(context).filter(({ loaded, plugin }) => loaded !== '' && !plugin);
    const problems = arriving.flatMap((block) => sizeProblem(context.fleet, block) ?? []);
    const unreadable = arriving.flatMap(({ hook }) => (hook && !hook.run ? hook : []));
    const isExplained =
      hookBlocks(context).some(isCut) || problems.some(({ severity }) => severity === 'error');
    return isExplained ? problems : [...problems, ...stubProblems(context, unreadable)];
  }),
  examples: () => ({ bad: printing(600), good: printing(400) }),
};

function sizeProblem(fleet: Fleet, { hook, text = '', recorded }: Block): AgentProblem | undefined {
  const { generated, printed = [] } = hook?.run ?? {};
  if (generated?.omittedLines) {
    return {
      severity: 'error',
      file: join(generated.dir, MANIFEST_NAME),
      subject: generated.group,
      message: `${listOf(printed.map((path) => showPath(fleet, path)))} outgrew the ${generated.group} hooks: ${plural(generated.omittedLines, 'line does', 'lines do')} not arrive.`,
      fix: generated.store ? `Run ${TIDY}.` : 'Run `memfleet lint --fix`, which adds hooks.',
      size: generated.omittedLines,
      autofix: generated.store ? undefined : (draft) => refreshHook(draft, fleet, generated.dir),
    };
  }
  if (!hook || generated || text.length < HOOK_CAP * budgetsOf(fleet).nearCap) return undefined;
  const isOver = text.length > HOOK_CAP;
  const prints = `This ${hook.event} hook ${recorded ? 'last printed' : 'prints'} ${formatNumber(text.length)} chars`;
  return {
    ...locationOfHook(hook),
    severity: isOver ? 'error' : 'warning',
    message: `${prints}. Past ${CAP}, the model ${isOver ? 'gets' : 'will get'} only a 2,000-char preview and a file path.`,
    fix: SPREAD,
    size: text.length,
  };
}

/** A stub does not say which hook it came from. The suspects are the hooks whose output memfleet cannot work out. */
function stubProblems({ fleet, agent }: AgentContext, suspects: Hook[]): AgentProblem[] {
  const [hook] = suspects;
  const stub = hook && newestStubOf(fleet.files, agent);
  if (!hook || !stub) return [];
  const who = suspects.length > 1 ? `One of ${suspects.length} hooks, perhaps this one,` : 'This hook';
  return [
    {
      ...locationOfHook(hook),
      severity: stub.isFromLastSession ? 'error' : 'warning',
      message: `${who} was past ${CAP} chars in ${stub.isFromLastSession ? 'the last' : 'an earlier'} session, so the model got only a preview. The client saved the output in ${showPath(fleet, stub.file)}.`,
      fix: `${SPREAD} If that is done, delete the saved file.`,
    },
  ];
}

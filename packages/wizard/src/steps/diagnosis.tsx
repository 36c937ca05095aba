import type { Line } from '@memfleet/views/text';
import { bind } from '../ui/keys.tsx';
import { useLayout } from '../ui/layout.tsx';
import { Screen } from '../ui/screen.tsx';
import { usePager } from '../ui/use-pager.ts';
import { useWizard } from '../ui/wizard-context.ts';
import { defineStep } from './step.tsx';

export const diagnosisStep = defineStep({
  title: 'Diagnosis',
  doing: 'Measuring what each agent is given',
  help: [
    'This is your fleet today. Claude Code reports none of these problems itself.',
    'The memory index is MEMORY.md. Only its first 200 lines or 25,000 chars load, and new entries go at the end. All agents of one repo share it unless each is given its own.',
    'Each subagent gets its own copy of CLAUDE.md, every @ import and the memory index. That is the cost of a spawn. What a hook prints goes to the main thread only, but past 10,000 chars it arrives as a stub.',
    'The next steps fix what they can. For the details, run memfleet report or memfleet lint.',
  ],
  load: ({ engine, choices }) => engine.diagnosis(choices),
  View: DiagnosisView,
});

function DiagnosisView({ data }: { data: Line[] }) {
  const { next } = useWizard();
  const pager = usePager(data, useLayout().height);
  return <Screen rows={pager.rows} status={pager.status} keys={[bind('Enter', 'next', next), pager.keys]} />;
}

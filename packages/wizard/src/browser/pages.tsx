import type { Line } from '@memfleet/views/text';
import { bold } from '@memfleet/views/text';
import { useState } from 'react';
import { bind } from '../ui/keys.tsx';
import { useLayout } from '../ui/layout.tsx';
import { Screen } from '../ui/screen.tsx';
import { useList } from '../ui/use-list.ts';
import { usePager } from '../ui/use-pager.ts';

export function Reader({ lines, close }: { lines: Line[]; close(): void }) {
  const pager = usePager(lines, useLayout().height);
  return (
    <Screen rows={pager.rows} status={pager.status} keys={[bind('Enter', 'close', close), pager.keys]} />
  );
}

export function Picker({
  question,
  names,
  pick,
}: {
  question: string;
  names: string[];
  pick(name: string): void;
}) {
  const { cut, height } = useLayout();
  const list = useList(names);
  const { current } = list;
  return (
    <Screen
      rows={[cut(bold(question)), ...list.rows(height - 1, (name) => ` ${name}`)]}
      keys={[current !== undefined && bind('Enter', 'choose', () => pick(current)), list.keys]}
    />
  );
}

interface OfferProps {
  summary: Line[];
  diff: Line[];
  apply(): void;
  close(): void;
}

export function Offer({ summary, diff, apply, close }: OfferProps) {
  const { cut, height } = useLayout();
  const [showsDiff, setShowsDiff] = useState(false);
  const pager = usePager(showsDiff ? diff : summary, height - 2);
  const turn = () => {
    setShowsDiff(!showsDiff);
    pager.toTop();
  };
  return (
    <Screen
      rows={[...pager.rows, cut(''), cut(bold('Apply this plan? (y/N)'))]}
      status={pager.status}
      keys={[
        { keys: ['y', 'Y'], hint: ['y', 'apply'], run: apply },
        { keys: ['enter', 'n', 'N'], hint: ['Enter', 'change nothing'], run: close },
        bind('d', showsDiff ? 'summary' : 'diff', turn),
        pager.keys,
      ]}
    />
  );
}

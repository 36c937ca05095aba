import { unique } from '@memfleet/base/files';
import { bold, dim, type Line } from '@memfleet/views/text';
import { useState } from 'react';
import { withItem } from '../../choices.ts';
import type { OwnerSuggestion } from '../../engine/memories.ts';
import { bind } from '../../ui/keys.tsx';
import { useLayout } from '../../ui/layout.tsx';
import { Screen } from '../../ui/screen.tsx';
import { typingKeys } from '../../ui/text-prompt.tsx';
import { checkbox, useList } from '../../ui/use-list.ts';
import { ownersLabel } from './listing.ts';

interface OwnerPickerProps {
  what: string;
  agents: string[];
  /** Puts the likeliest first. */
  suggestion: OwnerSuggestion | undefined;
  onPick(owners: string[]): void;
  onCancel(): void;
}

/** Picks one or more owners from all the agents. */
export function OwnerPicker({ what, agents, suggestion, onPick, onCancel }: OwnerPickerProps) {
  const { cut, height } = useLayout();
  const [filter, setFilter] = useState('');
  const [ticked, setTicked] = useState<string[]>([]);
  const ranked = new Map(suggestion?.ranking.map(({ owner, confidence }) => [owner, confidence]));
  const list = useList(
    unique([...ranked.keys(), ...agents]).filter((name) => name.toLowerCase().includes(filter.toLowerCase())),
  );
  const { current } = list;
  const picked = ticked.length > 0 ? agents.filter((name) => ticked.includes(name)) : [current ?? []].flat();

  const head = [cut(bold(`Who owns ${what}?`)), cut([dim('Type to filter: '), filter, '█']), cut('')];
  const draw = (name: string): Line => [
    checkbox(ticked.includes(name)),
    name,
    dim(ranked.has(name) ? `  ${Math.round((ranked.get(name) ?? 0) * 100)}%` : ''),
  ];
  return (
    <Screen
      isTyping
      rows={[...head, ...list.rows(height - head.length, draw)]}
      keys={[
        picked.length > 0 && bind('Enter', `give to ${ownersLabel(picked)}`, () => onPick(picked)),
        list.keys,
        bind(
          'Space',
          'tick several',
          () => current && setTicked(withItem(ticked, current, !ticked.includes(current))),
        ),
        ...typingKeys(filter, setFilter),
        bind('Esc', 'cancel', onCancel),
      ]}
    />
  );
}

import { isDeepStrictEqual } from 'node:util';
import { excerpt, formatNumber, plural, sumOf } from '@memfleet/base/files';
import { cyan, dim, type Line } from '@memfleet/views/text';
import { useMemo, useState } from 'react';
import type { Memories } from '../../engine/memories.ts';
import { type Binding, bind } from '../../ui/keys.tsx';
import { useLayout } from '../../ui/layout.tsx';
import { Screen } from '../../ui/screen.tsx';
import { typingKeys } from '../../ui/text-prompt.tsx';
import { useLatest } from '../../ui/use-latest.ts';
import { useList } from '../../ui/use-list.ts';
import { useWizard } from '../../ui/wizard-context.ts';
import { defineStep } from '../step.tsx';
import { isGivenToNobody, isMemory, listerOf, ownersLabel } from './listing.ts';
import { OwnerPicker } from './owner-picker.tsx';
import { useOwners } from './use-owners.ts';
import { DETAIL_ROWS, detailRows, entryView, headlineView, offersView } from './views.ts';

export const memoryStep = defineStep({
  title: 'Memory',
  doing: 'Finding out who wrote each memory',
  help: [
    "Each agent gets a memory store of its own, and each memory moves to its owner. Owners come from the transcripts and from each file's session id. No memory is deleted.",
    'An undecided memory stays in the old store, which the root loads. Other agents get a copy under unsorted/: nothing is lost, but they have to look it up. Suggestions learn from each choice. "Sure" ones proved reliable on this store\'s known memories; those with a ? did not.',
    'A number, s, a, o and x act on the marked memories, or else on the one under the cursor.',
    'm prints the index through a hook, which subagents do not get. f moves old and unread entries of a full index into linked files. e puts rules, facts about you, undecided memories and those for all in one shared store, in place of copies.',
  ],
  load: ({ engine, choices }) => engine.memories(choices),
  View: MemoryView,
});

const NUMBERED = 9;

function MemoryView({ data: { agents, items, ...data } }: { data: Memories }) {
  const { engine, choices, choose, next } = useWizard();
  const layout = useLayout();
  const [advice, isLearning] = useLatest(data.advice, (latest) => engine.advice(latest));
  const [mode, setMode] = useState<'list' | 'search' | 'picker'>('list');
  const [query, setQuery] = useState('');
  const [marked, setMarked] = useState<ReadonlySet<string>>(new Set());
  const [notice, setNotice] = useState<string>();
  const owners = useOwners(setNotice);

  const listing = useMemo(() => listerOf(items), [items]);
  const everything = useMemo(() => listing(choices.owners, ''), [listing, choices.owners]);
  const entries = useMemo(
    () => (query ? listing(choices.owners, query) : everything),
    [listing, choices.owners, query, everything],
  );
  const undecided = useMemo(
    () => everything.filter(({ owners: known }) => known.length === 0).filter(isMemory),
    [everything],
  );
  const list = useList(entries, isMemory);
  const current = isMemory(list.current) ? list.current : undefined;
  const targets = marked.size > 0 ? [...marked] : current ? [current.key] : [];
  const what =
    marked.size > 0 ? plural(marked.size, 'memory', 'memories') : `"${excerpt(current?.title ?? '', 30)}"`;
  const confident = undecided
    .filter((memory) => !isGivenToNobody(memory) && advice.suggestions.get(memory.key)?.isConfident)
    .map(({ key }) => key);
  const suggested = targets.filter((key) => advice.suggestions.has(key));

  function giveTo(names: string[]) {
    owners.assign(
      targets.map((key) => [key, names]),
      `Gave ${what} to ${ownersLabel(names)}.`,
    );
    // Any other choice moves the memory to another group, which already brings the next one under the cursor.
    if (marked.size === 0 && names.length === 0 && current?.owners.length === 0) list.moveTo(list.index + 1);
    setMarked(new Set());
    setMode('list');
  }
  function follow(keys: string[], more = '') {
    owners.assign(
      keys.map((key) => [key, [advice.suggestions.get(key)?.owner as string]]),
      `Followed ${plural(keys.length, 'suggestion')}. ${more}`.trim(),
    );
    setMarked(new Set());
  }
  function mark(keys: string[]) {
    const isUndoing = keys.every((key) => marked.has(key));
    const leaving = new Set(isUndoing ? keys : []);
    setMarked(new Set([...marked, ...keys].filter((key) => !leaving.has(key))));
  }
  function search(text: string) {
    setQuery(text);
    list.moveTo(0);
  }

  if (mode === 'picker')
    return (
      <OwnerPicker
        what={what}
        agents={agents}
        suggestion={advice.suggestions.get(targets[0] ?? '')}
        onPick={giveTo}
        onCancel={() => setMode('list')}
      />
    );

  const { cut, width, height } = layout;
  const numbered = agents.slice(0, NUMBERED);
  const offers = offersView(choices, advice, agents.length > 1 ? undecided.length : 0);
  const searchLine: Line = [
    cyan('Search: '),
    query,
    mode === 'search' ? '█' : '',
    dim(`  ${formatNumber(sumOf(entries, (entry) => Number(isMemory(entry))))} found`),
  ];
  const head = [
    ...(query || mode === 'search' ? [searchLine] : headlineView(items.length, undecided.length, choices)),
    ...Object.values(offers).filter((offer) => offer !== undefined),
  ].map(cut);
  const legend =
    items.length > 0
      ? layout
          .wrap([
            'Give to: ',
            ...numbered.flatMap((name, index) => [cyan(String(index + 1)), `\u00a0${excerpt(name, 14)}  `]),
          ])
          .slice(0, 2)
      : [];
  const detailHeight = height >= 14 ? DETAIL_ROWS + 1 : 0;
  const rows = [
    ...head,
    ...legend,
    ...list.rows(height - head.length - legend.length - detailHeight, (entry) =>
      entryView(entry, width, isMemory(entry) && marked.has(entry.key), advice),
    ),
    ...(current ? [cut(dim('┄'.repeat(width))), ...detailRows(layout, current, advice)] : []),
  ];
  const status = [
    marked.size > 0 && `${formatNumber(marked.size)} marked.`,
    notice,
    isLearning && 'Updating…',
  ]
    .filter(Boolean)
    .join(' ');

  const stopSearching = () => {
    search('');
    setMode('list');
  };
  if (mode === 'search')
    return (
      <Screen
        isTyping
        rows={rows}
        status={status}
        keys={[
          bind('Enter', 'keep these', () => setMode('list')),
          list.keys,
          ...typingKeys(query, search),
          bind('Esc', 'show all', stopSearching),
        ]}
      />
    );

  const assigning = [
    {
      keys: numbered.map((_, index) => String(index + 1)),
      hint: [numbered.length > 1 ? `1-${numbered.length}` : '1', 'give to'],
      run: ({ key }) => giveTo([numbered[Number(key) - 1] as string]),
    } satisfies Binding,
    suggested.length > 0 && bind('s', 'as suggested', () => follow(suggested)),
    bind('a', 'to all', () => giveTo(['all'])),
    bind('o', 'to others', () => setMode('picker')),
    bind('x', 'to nobody', () => giveTo([])),
  ];
  const marking = current && [
    bind('Space', 'mark', () => {
      mark([current.key]);
      list.moveTo(list.index + 1);
    }),
    bind('*', query ? 'mark found' : 'mark group', () =>
      mark(
        entries
          .filter(isMemory)
          .filter((entry) => query || isDeepStrictEqual(entry.owners, current.owners))
          .map(({ key }) => key),
      ),
    ),
  ];
  return (
    <Screen
      rows={rows}
      status={status}
      keys={[
        bind('Enter', 'next', next),
        current && list.keys,
        ...(targets.length > 0 ? assigning : []),
        confident.length > 0 &&
          bind('c', `accept ${formatNumber(confident.length)} sure`, () => follow(confident, advice.trust)),
        ...(marking ?? []),
        items.length > 0 && { ...bind('/', 'search', () => setMode('search')), takesPaste: true },
        owners.undo && bind('u', 'undo', owners.undo),
        offers.shared !== undefined && {
          keys: ['e'],
          run: () => choose({ ...choices, shared: !choices.shared }),
        },
        offers.mainOnly !== undefined && {
          keys: ['m'],
          run: () => choose({ ...choices, mainOnly: !choices.mainOnly }),
        },
        offers.compact !== undefined && {
          keys: ['f'],
          run: () => choose({ ...choices, compact: !choices.compact }),
        },
        marked.size > 0 && bind('Esc', 'unmark', () => setMarked(new Set())),
        query !== '' && bind('Esc', 'show all', stopSearching),
      ]}
    />
  );
}

import { formatNumber, plural } from '@memfleet/base/files';
import {
  type MemoryInfo,
  type MemoryPlan,
  planForget,
  planMove,
  planPin,
  planShare,
  planTidy,
  searchMemories,
  type TidyPlan,
} from '@memfleet/memory';
import { type Fleet, showPath, storesOf } from '@memfleet/model';
import { failureOf, failureView } from '@memfleet/views/failure';
import { diffView, filesView, notesView, summaryView } from '@memfleet/views/plan';
import { chosenView, tidyView } from '@memfleet/views/stores';
import { bold, cyan, dim, type Line, sections } from '@memfleet/views/text';
import { type ReactNode, useEffect, useMemo, useState } from 'react';
import { type Frame, FrameContext } from '../ui/frame-context.ts';
import { bind, Keyboard } from '../ui/keys.tsx';
import { useLayout } from '../ui/layout.tsx';
import { Screen } from '../ui/screen.tsx';
import { TextPrompt } from '../ui/text-prompt.tsx';
import { useList } from '../ui/use-list.ts';
import type { Library } from './library.ts';
import { Offer, Picker, Reader } from './pages.tsx';
import { type BrowserItem, isMemory, itemsOf, keyOf, rowOf, textOfMemory } from './rows.ts';

const HELP = [
  'These are the memories of every agent and subagent, and the shared ones. The first column says whether each loads at the start of a session: "cut" is past the cap, "folded" and "linked" are behind a link, and nothing leads to an "orphan".',
  'm, s, p and f act on the marked memories, or else on the one under the cursor. t tidies every store. Each shows its plan first, and only y applies it. e opens a memory in your editor, and applies what you save. memfleet undo reverses the last one.',
];
const MOST_HITS = 200;

export interface BrowserProps {
  library: Library;
  quit(): void;
  /** Gives the terminal to the editor. The browser is then shown anew, with `start`. */
  edit(memory: MemoryInfo): void;
  start?: { memory: MemoryInfo; notice: string; failure?: Line[] };
}

/** Lists the memories of all stores, and offers the plans of `memfleet memory` for them. */
export function Browser({ library, quit, edit, start }: BrowserProps) {
  const { cut, wrap, height } = useLayout();
  /** A page that is shown in place of the list. */
  const [page, setPage] = useState<ReactNode>(
    start?.failure && <Reader lines={start.failure} close={() => setPage(undefined)} />,
  );
  const [found, setFound] = useState<{ query: string; hits: BrowserItem[] }>();
  const [marked, setMarked] = useState<ReadonlyMap<string, MemoryInfo>>(new Map());
  const [notice, setNotice] = useState(start?.notice ?? '');
  const all = useMemo(() => itemsOf(library.list), [library.list]);
  const list = useList(found?.hits ?? all, isMemory);
  // biome-ignore lint/correctness/useExhaustiveDependencies: only when the browser opens
  useEffect(() => {
    if (start)
      list.moveTo(
        Math.max(
          0,
          all.findIndex((item) => isMemory(item) && keyOf(item) === keyOf(start.memory)),
        ),
      );
  }, []);
  const current = isMemory(list.current) ? list.current : undefined;
  const targets = marked.size > 0 ? [...marked.values()] : current ? [current] : [];

  const close = () => setPage(undefined);
  const read = (lines: Line[]) => setPage(<Reader lines={lines} close={close} />);
  const fail = (error: unknown) => read(failureView(failureOf(error)));

  function offer(name: string, planner: (fleet: Fleet) => MemoryPlan | TidyPlan) {
    try {
      const fleet = library.fresh();
      const plan = planner(fleet);
      const details = [
        'doubts' in plan ? tidyView(plan, false) : chosenView(plan.memories, false),
        notesView(plan.notes),
      ];
      if (plan.changes.length === 0) return read(sections([[bold('Nothing to change.')], ...details]));
      const apply = () => {
        setPage(<Screen rows={wrap('Writing…')} keys={[]} isTyping />);
        library.apply(`memory ${name}`, plan).then(() => {
          setNotice(`Done. ${plan.summary[0] ?? ''}`);
          setMarked(new Map());
          setFound(undefined);
          close();
        }, fail);
      };
      const summary = sections([summaryView(plan), ...details, filesView(plan, fleet)]);
      setPage(
        <Offer
          summary={summary}
          diff={diffView(plan, (path) => showPath(fleet, path))}
          apply={apply}
          close={close}
        />,
      );
    } catch (error) {
      fail(error);
    }
  }

  async function search(query: string) {
    try {
      setFound({
        query,
        hits: searchMemories(library.fleet, query, { ...library.choice, limit: MOST_HITS }).hits,
      });
    } catch (error) {
      throw failureOf(error);
    }
    list.moveTo(0);
    close();
  }

  function mark(memory: MemoryInfo) {
    const next = new Map(marked);
    if (!next.delete(keyOf(memory))) next.set(keyOf(memory), memory);
    setMarked(next);
    list.moveTo(list.index + 1);
  }

  const what = plural(targets.length, 'memory', 'memories');
  const pickOwner = () =>
    setPage(
      <Picker
        question={`Move ${what} to`}
        names={storesOf(library.fleet).flatMap(({ name, owners }) => (owners.length > 0 ? name : []))}
        pick={(to) => offer('move', (fleet) => planMove(fleet, targets, { to }))}
      />,
    );
  const audiences = ['every agent on this machine', 'the team, through .claude/memory/ in the repo'];
  const pickAudience = () =>
    setPage(
      <Picker
        question={`Share ${what} with`}
        names={audiences}
        pick={(audience) =>
          offer('share', (fleet) => planShare(fleet, targets, { team: audience === audiences[1] }))
        }
      />,
    );
  const remove = targets.every(({ standing }) => standing === 'pinned');
  const head: Line[] = found
    ? [[cyan('Search: '), found.query, dim(`  ${formatNumber(found.hits.length)} found`)]]
    : [];

  const frame: Frame = {
    titles: ['Memory'],
    position: 0,
    help: HELP,
    back: page ? close : found && (() => setFound(undefined)),
    quit,
  };
  const listScreen = (
    <Screen
      rows={[
        ...head.map(cut),
        ...list.rows(height - head.length, (item) =>
          rowOf(item, isMemory(item) && marked.has(keyOf(item)), found !== undefined),
        ),
      ]}
      status={marked.size > 0 ? `${formatNumber(marked.size)} marked` : notice}
      keys={[
        current && list.keys,
        current && bind('Enter', 'read', () => read(textOfMemory(library.fleet, current))),
        {
          ...bind('/', 'search', () =>
            setPage(<TextPrompt question="Search all stores for" onAnswer={search} onCancel={close} />),
          ),
          takesPaste: true,
        },
        current && bind('Space', 'mark', () => mark(current)),
        targets.length > 0 && bind('m', 'move', pickOwner),
        targets.length > 0 && bind('s', 'share', pickAudience),
        targets.length > 0 &&
          bind('p', remove ? 'unpin' : 'pin', () =>
            offer('pin', (fleet) => planPin(fleet, targets, { remove })),
          ),
        current && bind('e', 'edit', () => edit(current)),
        targets.length > 0 &&
          bind('f', 'forget', () => offer('forget', (fleet) => planForget(fleet, targets))),
        bind('t', 'tidy', () => offer('tidy', (fleet) => planTidy(fleet, library.choice))),
      ]}
    />
  );
  return (
    <FrameContext value={frame}>
      <Keyboard>{page ?? listScreen}</Keyboard>
    </FrameContext>
  );
}

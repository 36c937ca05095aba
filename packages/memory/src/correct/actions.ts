// Applies the `actions` of tidy's plan file: changes that an agent asks for although no doubt raised them.
import {
  excerpt,
  lineEndingOf,
  MemfleetError,
  readExactText,
  unique,
  withLineEnding,
} from '@memfleet/base/files';
import { bodyStart } from '@memfleet/base/markdown';
import { type Draft, Overlay } from '@memfleet/history/plan';
import { type Fleet, withFiles } from '@memfleet/model';
import {
  isStanding,
  type Located,
  noteFrom,
  pathInStore,
  STANDINGS,
  standingOf,
} from '@memfleet/model/store';
import type { TidyAction } from '../doubts/plan-file.ts';
import { setAside, textOver } from '../doubts/verdicts.ts';
import { planPin } from '../pin.ts';
import { matchesIn } from '../select.ts';
import { chosenStores, memoriesAt } from '../stores.ts';
import { relinkStore } from '../tidy/links.ts';
import { forget, forgetAndMend } from './forget.ts';

export function applyActions(draft: Draft, fleet: Fleet, actions: TidyAction[]): void {
  for (const [at, action] of actions.entries()) {
    const refuse = (cause: string) =>
      new MemfleetError(`action ${at + 1} of the plan file cannot ${action.do} ${action.memory}: ${cause}`, {
        code: 'usage',
        nextStep:
          'Correct it or take it out. `memfleet memory list --format json` has the id of each memory.',
      });
    applyAction(draft, withFiles(fleet, new Overlay(fleet.files, draft.finish().changes)), action, refuse);
  }
}

function applyAction(draft: Draft, fleet: Fleet, action: TidyAction, refuse: (cause: string) => Error): void {
  // By id and never by glob, so that one slip cannot take many.
  const find = (id = '') => {
    const selection = [{ store: action.store, id }];
    const [match] = matchesIn(fleet, chosenStores(fleet, { stores: [action.store] }), selection);
    const located =
      match?.dir === match?.store.dir && match && memoriesAt(fleet, match.dir).find(match.includes);
    if (!match || !located) throw refuse(`${action.store} has no memory with the id "${id}"`);
    return { selection, match, ...located, name: `"${excerpt(match.memories[0]?.title ?? id, 60)}"` };
  };
  const own = find(action.memory);
  const { dir } = own.match;
  const whose = `of ${action.store}${action.because ? `, because: ${excerpt(action.because, 120).replace(/\.$/, '')}` : ''}.`;
  if (action.do === 'pin') {
    draft.include(planPin(fleet, own.selection));
    return;
  }
  if (standingOf(own.store, own.memory) === 'pinned') throw refuse('the user has pinned it');
  if (action.do === 'forget') {
    if (isStanding(own.store, own.memory))
      draft.warn(`The plan file forgets a standing memory: ${own.name}.`);
    draft.say(`Forget ${own.name} ${whose}`, { gives: [dir], drops: [dir] });
    forgetAndMend(draft, fleet, own.match);
    return;
  }

  if (!action.with || action.with === action.memory) throw refuse('"with" must name another memory');
  const other = find(action.with);
  if (action.do === 'supersede') {
    if (own.memory.entries.length === 0) throw refuse('it has no entry to set aside');
    draft.say(`Let ${other.name} supersede ${own.name} ${whose}`);
    setAside(
      draft,
      own.match.store,
      own.memory.entries.map((entry) => ({ ...entry, under: textOver(own.store, entry) })),
    );
    return;
  }

  const [from, into] = [own.memory.file, other.memory.file];
  if (!from || !into || ![from, into].every((file) => /\.md$/i.test(file)))
    throw refuse('both must have a Markdown file');
  const rankOf = ({ store, memory }: Located) => STANDINGS.indexOf(standingOf(store, memory) as never);
  if (rankOf(own) > rankOf(other))
    throw refuse('it is standing, and would stop loading first. Merge the other way');
  draft.say(`Merge ${own.name} into ${other.name} ${whose}`, { gives: [dir], drops: [dir] });
  const [text = '', target = ''] = [from, into].map((file) =>
    readExactText(fleet.files, pathInStore(dir, file)),
  );
  const heading = own.match.memories[0]?.title;
  const body = text.slice(bodyStart(text)).trim();
  // A fact may stand only in the description, or below the first line of the entry.
  const besides = [
    noteFrom(text).description ?? '',
    ...own.memory.entries.map((entry) =>
      entry.text.replace(/^\s*[-*+] +\[[^\]]*\]\([^)]*\)[ —–:-]*/, '').trim(),
    ),
  ].filter((one) => !`${heading}\n${body}`.toLowerCase().includes(one.toLowerCase()));
  const added = withLineEnding(
    `\n\n${[`## ${heading}`, ...unique(besides), body].join('\n\n')}\n`,
    lineEndingOf(target),
  );
  forget(draft, own.match);
  draft.write(pathInStore(dir, into), target.trimEnd() + added, { private: true });
  relinkStore(draft, dir, (link, source) =>
    own.store.resolve(link, source)?.file === from ? into : undefined,
  );
}

import { join } from 'node:path';
import {
  isInside,
  MemfleetError,
  memoize,
  memoizeWeakly,
  portablePath,
  readExactText,
} from '@memfleet/base/files';
import { textInCommit } from '@memfleet/base/git';
import { applyEdits, bodyStart } from '@memfleet/base/markdown';
import type { Draft } from '@memfleet/history/plan';
import {
  dirsEnteredBefore,
  isImport,
  type Mention,
  mayBeBanned,
  mentionsIn,
  ownText,
  passageOf,
  type StalePath,
} from '@memfleet/instructions';
import { assertUncontested } from '@memfleet/memory';
import { type Fleet, type FleetStore, foldOptionsFor, otherProjectOn } from '@memfleet/model';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import { fullnessOf, openStore } from '@memfleet/model/store';
import { TIDY } from '../stores.ts';
import type { StaleReference } from './paths.ts';

/** Any other char in a new name could end the path early, or mean something to a shell or to Markdown. */
const FITS_ANYWHERE = /^[\w.%@+/\\\u00C0-\uFFFF-]+$/;
const FITS_CODE_SPAN = /^[\w .%@+/\\()[\]\u00C0-\uFFFF-]+$/;
const SHELVED =
  /(?<![a-z])(?:archived?|attic|backups?|bak|deprecated|disabled|legacy|obsolete|old|retired|trash)(?![a-z])/i;

/** The new path, in the style of the old one. */
export function respelled({ root }: Fleet, use: StalePath, to: string): string {
  const { source, mention, base } = use;
  const { form, anchor, start, end, path } = mention;
  if (form === 'link') return portablePath(base, to).replaceAll(' ', '%20');
  // A file that has moved out of the base directory is clearer by its path from the root, unless the text fixes where
  // the path starts.
  const staysRelative =
    isInside(base, to) ||
    anchor ||
    isImport(source, mention) ||
    path.startsWith('../') ||
    dirsEnteredBefore(source, start).length > 0;
  const spelled = portablePath(staysRelative ? base : root, to);
  return source.text.slice(start, end).includes('\\') ? spelled.replaceAll('/', '\\') : spelled;
}

/** Writes the new path of a file that was plainly renamed, where that keeps the meaning. Undefined if it is nowhere. */
export function followRename(
  fleet: Fleet,
  { source, uses, target, departure, role }: StaleReference,
): ((draft: Draft) => void) | undefined {
  const to = departure?.isPlain ? departure.to : undefined;
  // A file that was put away is no longer meant to be read or written.
  const isShelved = (path: string) => SHELVED.test(portablePath(fleet.root, path));
  if (!to || (isShelved(to) && !isShelved(target))) return undefined;
  // An import or a scope decides what loads, whatever the words around it say.
  const loads = ({ mention }: StalePath) =>
    isImport(source, mention) || (role === 'scope' && mention.start < bodyStart(source.text));
  const meansTheFile = ({ mention }: StalePath) =>
    !mayBeBanned(source, mention) && !isNewSince(fleet, departure?.lastIn ?? 'HEAD', source, mention);
  const followed = uses.filter((use) => loads(use) || meansTheFile(use));
  if (followed.length === 0) return undefined;
  const edits = followed.map((use) => ({ use, text: respelled(fleet, use, to) }));
  const isSafe = ({ use: { mention }, text }: (typeof edits)[number]) => {
    const fillsCodeSpan =
      source.text[mention.start - 1] === '`' && /^\/?`/.test(source.text.slice(mention.end));
    return (fillsCodeSpan ? FITS_CODE_SPAN : FITS_ANYWHERE).test(text);
  };
  if (!edits.every(isSafe)) return undefined;

  return (draft) => {
    const now = readExactText(draft.files, source.file) ?? '';
    // Other fixes may have shifted the text, so each use is found again as the nth mention of the same path and form.
    const [before, after] = [mentionsIn(source.text), mentionsIn(ownText(now))];
    const placed = edits.flatMap(({ use: { mention }, text }) => {
      const isAlike = ({ path, form }: Mention) => path === mention.path && form === mention.form;
      const [was, is] = [before.filter(isAlike), after.filter(isAlike)];
      const found = was.length === is.length && is[was.findIndex(({ start }) => start === mention.start)];
      return found ? { start: found.start, end: found.end, text } : [];
    });
    const mended = applyEdits(now, placed);
    if (source.store)
      openForCorrection(draft, fleet, source.store, source.file, mended.length > now.length && mended);
    draft.write(source.file, mended, { private: !isInside(fleet.root, source.file) });
  };
}

const textsIn = memoizeWeakly((fleet: Fleet) =>
  memoize((commit: string) =>
    memoize((file: string) => {
      const text = textInCommit(fleet, commit, file);
      return text === undefined ? text : { text: ownText(text), mentions: mentionsIn(ownText(text)) };
    }),
  ),
);

/** Words that came after the rename may mean the old name, in any language. */
function isNewSince(fleet: Fleet, commit: string, source: StalePath['source'], mention: Mention): boolean {
  const then = textsIn(fleet)(commit)(source.file);
  if (!then) return false;
  const passage = passageOf(source, mention);
  return !then.mentions.some((one) => one.path === mention.path && passageOf(then, one) === passage);
}

/**
 * Refuses here what the gate would refuse for the whole plan, so that the other fixes can go on. `longer` is the new
 * text, if it has grown.
 */
function openForCorrection(
  draft: Draft,
  fleet: Fleet,
  store: FleetStore,
  file: string,
  longer: string | false,
): void {
  assertUncontested(fleet, store.dir);
  if (store.agents.some((agent) => otherProjectOn(fleet, store.dir, agent)))
    throw new MemfleetError('may be about another project, which has the same store', {
      code: 'needs-answer',
      file,
      nextStep: 'Run `memfleet split`.',
    });
  if (longer && file === join(store.dir, INDEX_NAME) && fullnessOf(longer, foldOptionsFor(fleet, store)) > 1)
    throw new MemfleetError('has no room for the longer path', {
      code: 'unsafe-change',
      file,
      nextStep: `Run ${TIDY}.`,
    });
  openStore(draft, store.dir);
  // The gate identifies a memory by its text, so a correction counts as one memory dropped and another given.
  draft.say(`Correct a path in ${store.name}'s store.`, { gives: [store.dir], drops: [store.dir] });
}

import { type FileView, groupBy, memoize, memoizeWeakly, uniqueBy, wordsOf } from '@memfleet/base/files';
import { bodyStart } from '@memfleet/base/markdown';
import type { FleetStore } from '@memfleet/model';
import { readRecordUnlessDamaged } from '@memfleet/model/store';
import { alikeAmong, overlapOf } from './likeness.ts';
import { clausesOf, type Note } from './statements.ts';

/** Fewer words may be a placeholder, or be equal by chance. */
const FEWEST_WORDS = 5;
/** The least overlap of two notes with nearly the same title. It is low, since agents word one fact differently. */
const SAME_SUBJECT = 0.25;

/** What a memory says, as text to compare: its file's body, or else its entry. Empty if that is too little. */
const contentOf = memoizeWeakly(({ file, fileText, text, context, prose }: Note) => {
  const content = file ? fileText.slice(bodyStart(fileText)) : /^[-*+] /.test(text) ? prose : '';
  if (wordsOf(content.slice(0, 300)).length < FEWEST_WORDS) return '';
  // A store's own title is no part of what its entries say.
  return `${file ? '' : context.replace(/^# .*/m, '').trim()}\0${content.replaceAll('\r', '').trim()}`;
});

const equalAmong = (notes: Note[]) =>
  [...groupBy(notes.filter(contentOf), contentOf).values()].filter(({ length }) => length > 1);

/** The entries of one store whose topic files have the same text, whatever their names and frontmatter. */
export const equalFilesAmong = (notes: Note[]): Note[][] =>
  equalAmong(uniqueBy(notes, ({ file }) => file).filter(({ file }) => file));

/** Whether each reader of `store` is given `other` too. Subagents get no shared store. */
export const isAlsoGiven = (store: FleetStore, other: FleetStore): boolean =>
  other.owners.length === 0 &&
  other.via !== undefined &&
  store.kind !== 'subagent' &&
  store.kind !== 'team' &&
  store.agents.every((agent) => other.agents.includes(agent));

/** Maps each note to a note in another store that says the same. */
export function twinsAmong(files: FileView, notes: Note[]): Map<Note, Note> {
  // Copies that a split made on purpose are not twins. Entries with no file share one key, since their ids would need a
  // Markdown parser.
  const splitSourcesIn = memoize(
    (dir: string) =>
      new Map(
        [...(readRecordUnlessDamaged(files, dir)?.sources ?? [])].flatMap(([source, { given, unsorted }]) =>
          [...given.keys(), ...unsorted.keys()].map((id) => [id.includes('#') ? undefined : id, source]),
        ),
      ),
  );
  const originOf = ({ store: { dir }, file }: Note) => splitSourcesIn(dir).get(file) ?? dir;
  const wordsIn = memoizeWeakly((note: Note) => new Set(wordsOf(contentOf(note).toLowerCase())));
  const titled = uniqueBy(
    notes.filter((note) => note.file && contentOf(note)),
    contentOf,
  ).map((one) => ({ one, words: new Set(wordsOf(clausesOf(one)[0]?.toLowerCase() ?? '')) }));
  const numbersOf = (words: Set<string>) => [...words].filter((word) => /^\d+$/.test(word)).join();
  const alike = alikeAmong(
    titled.filter(({ words }) => words.size > 2),
    (a, b) =>
      a.one.store !== b.one.store &&
      (!numbersOf(a.words) || !numbersOf(b.words) || numbersOf(a.words) === numbersOf(b.words)) &&
      overlapOf(wordsIn(a.one), wordsIn(b.one)) >= SAME_SUBJECT,
  );

  const twins = new Map<Note, Note>();
  for (const group of [...alike, ...equalAmong(notes)]) {
    const shared = group.filter(({ store }) => store.owners.length === 0);
    const origins = uniqueBy(group, originOf);
    for (const note of group) {
      const isOther = (other: Note) => other.store !== note.store;
      // Other agents rely on a shared copy, so the doubt is about the agent's own.
      const twin =
        shared.find((other) => isOther(other) && isAlsoGiven(note.store, other.store)) ??
        (shared.includes(note)
          ? undefined
          : origins.find((other) => isOther(other) && originOf(other) !== originOf(note)));
      if (twin) twins.set(note, twin);
    }
  }
  return twins;
}

import { join } from 'node:path';
import { groupBy, readExactText, unique } from '@memfleet/files';
import { withoutPersona } from '@memfleet/instructions';
import { bodyStart } from '@memfleet/markdown';
import type { Draft } from '@memfleet/plan';
import type { Destinations } from './destinations.ts';
import type { SectionPlace } from './places.ts';
import { whenToRead, withPointers } from './pointers.ts';
import type { PlacedFile } from './record-types.ts';
import type { Section } from './sections.ts';

/** Updates the pointer to each file whose sections have changed. Returns all the files that the record must list. */
export function listFiles(draft: Draft, destinations: Destinations): PlacedFile[] {
  const { survey, layout, nameOf, wordings } = destinations;
  const { fleet, record, sections } = survey;
  const { moves, lifted, places } = layout;
  const files = new Map(record.files.map((file) => [file.path, file]));
  for (const [source, { place, extract }] of lifted) {
    const whole = destinations
      .dividedOf(source)
      .sections.filter(
        (section) => places.get(section) === 'keep' || (section.savedChars === 0 && section.staying.size > 0),
      );
    const copied = source.isShared ? whole.map(({ id }) => id) : undefined;
    files.set(source.name, {
      path: source.name,
      place,
      home: nameOf(source.home),
      extract: nameOf(extract),
      copied,
    });
  }

  const own = sections.filter(({ source }) => !lifted.has(source));
  const before = groupBy(
    own.filter(({ from }) => from !== 'keep'),
    ({ source }) => source.path,
  );
  const after = groupBy(
    own.filter((section) => (moves.has(section) ? places.get(section) : section.from) !== 'keep'),
    (section) => moves.get(section) ?? section.source.path,
  );
  const changed = unique([
    ...[...moves].flatMap(([{ source }, file]) => [source.path, file]),
    ...[...wordings.keys()].map((name) => join(fleet.root, name)),
  ]).filter((path) => before.has(path) || after.has(path));

  const withText = (some: Section[] = []) => some.filter(({ savedChars }) => savedChars > 0);
  const listings = changed.map((path) => {
    const [name, earlier] = [nameOf(path), before.get(path)];
    const first = (earlier ?? after.get(path))?.[0] as Section;
    const [{ home }, place] = [first.source, (earlier ? first.from : places.get(first)) as SectionPlace];
    const text = withoutPersona(readExactText(draft.files, path) ?? '');
    const remains = withText(after.get(path)).length > 0 || text.slice(bodyStart(text)).trim() !== '';
    if (remains) files.set(name, { path: name, place, home: nameOf(home) });
    else files.delete(name);
    return {
      path,
      home,
      place,
      formerWhen: earlier && !wordings.has(name) ? whenToRead(withText(earlier)) : undefined,
      when: remains ? destinations.whenToRead(path, whenToRead(withText(after.get(path)))) : undefined,
    };
  });
  for (const [home, some] of groupBy(listings, (listing) => listing.home))
    draft.write(home, withPointers(fleet, home, readExactText(draft.files, home) ?? '', some));
  return [...files.values()];
}

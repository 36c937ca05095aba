import { groupBy, listOf, plural, unique } from '@memfleet/base/files';
import type { Fleet } from '@memfleet/model';
import type { BlockReport, Report, Usage } from '@memfleet/report';
import { sentence } from './cells.ts';
import type { Sentence } from './data.ts';
import type { Names } from './names.ts';

/** What makes the whole report doubtful, or hard to read. */
export function warningsOf(
  { configFile }: Fleet,
  { notes, signs }: Report,
  { bill, transcripts: { skippedLines } }: Usage,
  names: Names,
): Sentence[] {
  const damaged = skippedLines > 0 ? [`${plural(skippedLines, 'damaged line')} could not be read.`] : [];
  const warnings = unique([...notes, ...(bill?.warnings ?? damaged)]).map((note) =>
    sentence(names.within(note)),
  );
  if (!signs) return warnings;
  const isPublic = [...signs.files, configFile ?? []].flat().every((path) => names.isPublic(path));
  const missing = isPublic
    ? [
        `Agents may be missing: ${signs.why}. If so, put this in .memfleetrc.json: `,
        { code: JSON.stringify(signs.config) },
      ]
    : sentence('Agents may be missing. `memfleet report` names them, and says how to add them.');
  return [missing, ...warnings];
}

/** What does not load whole, or was hard to size. Blocks with the same note share a sentence. */
export function blockNotesOf({ agents }: Report, names: Names): Sentence[] {
  const nameOf = ({ channel, path, name, command, prints }: BlockReport) => {
    const file = names.file(prints?.[0] ?? path);
    if (command !== undefined) return prints?.length ? `the hook that prints ${file}` : `a hook in ${file}`;
    return names.piece({ channel, path, section: name ?? null }).name;
  };
  const noted = agents.flatMap(({ name, blocks }) =>
    blocks.flatMap((block) => (block.note ? { ...block, agent: name } : [])),
  );
  const lineOf = (block: BlockReport) =>
    `${block.loadedChars === 0 ? 'Not loaded' : 'Note'}\0${noteOn(block, names)}`;
  return [...groupBy(noted, lineOf)].map(([line, own]) => {
    const [kind, note] = line.split('\0');
    const whose =
      agents.length > 1 ? ` for ${listOf(unique(own.map(({ agent }) => names.agent(agent))), 3)}` : '';
    return [`${kind}${whose}: ${listOf(unique(own.map(nameOf)), 4)}: ${note}.`];
  });
}

/** A note may quote its file or name an ignored folder. Such a note is replaced whole, by what the figures show. */
function noteOn(block: BlockReport, names: Names): string {
  const { note = '', channel, path, chars, loadedChars, awaitsApprovalIn } = block;
  if (names.showsAll) return note;
  if (awaitsApprovalIn)
    return `it awaits approval in sessions that start in ${plural(awaitsApprovalIn.length, 'subfolder')}`;
  if (channel === 'git-snapshot' || names.isPublic(path)) return names.within(note);
  if (loadedChars === 0) return 'only the terminal says why';
  if (loadedChars === null) return 'its size is not known';
  return loadedChars < (chars ?? 0) ? 'only part of it arrives' : 'only the terminal shows this note';
}

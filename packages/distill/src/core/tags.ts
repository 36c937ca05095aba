import { applyEdits, outline } from '@memfleet/markdown';

const TAG_LINE = /^<(\/?)([a-z][\w-]*)>[ \t]*$(?=(\r?\n#)?)/gim;

/** Some personas are divided by XML tags. Markdown would take each part for one block of HTML, headings and all. */
export function withTagsAsHeadings(text: string): string {
  const tags = [...text.matchAll(TAG_LINE)];
  const closed = new Set(tags.filter(([, slash]) => slash).map(([, , name]) => name));
  if (closed.size === 0) return text;
  const fences = outline(text.replace(TAG_LINE, (tag) => ' '.repeat(tag.length))).filter(
    ({ kind }) => kind === 'code',
  );
  const edits = tags
    .filter(
      ({ 2: name, index }) =>
        closed.has(name) && !fences.some(({ start, end }) => index > start && index < end),
    )
    .map(({ 0: tag, 1: slash, 2: name = '', 3: ownHeading, index }) => ({
      start: index,
      end: index + tag.length,
      text: slash || ownHeading ? '' : `## ${name.replace(/[_-]/g, ' ')}`,
    }));
  return applyEdits(text, edits);
}

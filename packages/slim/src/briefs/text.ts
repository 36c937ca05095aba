import { basename } from 'node:path';
import { excerpt, groupBy } from '@memfleet/base/files';
import { codeSpan } from '@memfleet/base/markdown';
import { bodyOf, type Section, sectionsAbove } from '@memfleet/instructions';
import { BRIEF_END, BRIEF_TITLE, findBrief, withHeadings } from '@memfleet/model/hook-script';
import type { Sources } from './sources.ts';

export const BRIEF_FORMAT = 1;
const START = `<!-- memfleet:brief ${BRIEF_FORMAT}. A copy, which \`memfleet slim\` renews. Edit the files that it names. -->`;
const INTRO =
  "Follow these instructions. They are copied word for word from the project's files, named from the root of the repo.";
const FALLBACK =
  'If no "Brief check" note came with your task, first read those of these files that exist and are not named below: each `CLAUDE.md`, `CLAUDE.local.md` and `.claude/rules/*.md` from your working directory up, `~/.claude/CLAUDE.md` and `~/.claude/rules/*.md`.';
const INDEX_TITLE = '## Left out';
const INDEX_INTRO = 'Read one of these sections if your task touches its subject.';

/** All the fixed text that memfleet writes around the copies. */
export const FRAME = [
  START,
  BRIEF_TITLE,
  INTRO,
  FALLBACK,
  'Also read',
  INDEX_TITLE,
  INDEX_INTRO,
  BRIEF_END,
  '</file>',
].join('\n');

/** The brief of a subagent that gets these sections, with LF. */
export function briefText({ sections, personalImports }: Sources, given: Set<Section>): string {
  const byFile = [...groupBy(sections, ({ file }) => file)];
  const copies = byFile.flatMap(([file, own]) => {
    const texts = withHeadings(
      own,
      own.filter((section) => given.has(section)),
    );
    return texts.length > 0 ? `<file path="${file}">\n\n${texts.join('\n\n')}\n\n</file>` : [];
  });
  const index = byFile.flatMap(([file, own]) => indexLine(file, own, given) ?? []);
  const imports = personalImports.length > 0 ? ` Also read ${personalImports.map(codeSpan).join(', ')}.` : '';
  return [
    START,
    BRIEF_TITLE,
    INTRO,
    FALLBACK + imports,
    ...copies,
    ...(index.length > 0 ? [INDEX_TITLE, INDEX_INTRO, index.join('\n')] : []),
    BRIEF_END,
  ].join('\n\n');
}

/** Splits a definition's prompt into the texts that its brief copies, by file, and all the rest. */
export function splitBrief(prompt: string): { own: string; copies: { file: string; text: string }[] } {
  const { start = prompt.length } = findBrief(prompt) ?? {};
  const copies: { file: string; text: string }[] = [];
  const frame = prompt
    .slice(start)
    .replace(/^<file path="(.*)">(?:\r?\n){2}([\s\S]*?)\r?\n\r?\n<\/file>$/gm, (_, file, text) => {
      copies.push({ file, text });
      return '';
    });
  return { own: prompt.slice(0, start) + frame, copies };
}

const LONGEST_TOPIC = 60;

function indexLine(file: string, sections: Section[], given: Set<Section>): string | undefined {
  const aboveGiven = new Set([...given].flatMap(sectionsAbove));
  const isLeftOut = (section: Section) => !given.has(section) && !aboveGiven.has(section);
  const topicOf = ({ headings, heading }: Section) =>
    excerpt(headings.at(-1) ?? (heading || 'the opening'), LONGEST_TOPIC);
  if (sections.length > 0 && sections.every(isLeftOut)) {
    const title = sections.find(({ depth }) => depth > 0);
    return `- ${codeSpan(file)}, the whole file: ${title ? topicOf(title) : basename(file)}`;
  }
  // A heading stands for its subsections.
  const topics = sections
    .filter((section) =>
      aboveGiven.has(section) ? !given.has(section) && bodyOf(section) : isLeftOut(section),
    )
    .filter(({ parent }) => !parent || !isLeftOut(parent))
    .map((section) => `"${topicOf(section)}"`);
  return topics.length > 0 ? `- ${codeSpan(file)}, under ${topics.join(', ')}` : undefined;
}

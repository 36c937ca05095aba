import { type Channel, previewOf } from '@memfleet/model';
import type { ApiRequest } from './client/request.ts';

const FILES_START = /^(?:Codebase and user instructions are shown below|Auto-memory is shown below)/m;
const HEADER = /^Contents of ((?:\/|[A-Za-z]:\\).*?)(?: \([^()\n]*\))?:\n\n/gm;
const SECTION_END = /\n(?:# (?:currentDate|userEmail)\n[\s\S]*)?\n*<\/system-reminder>\s*$/;
const QUOTING_NOTICE = /^Each line's leading "> " was added here.*\n\n/;
const INDEX_WARNING = /\n\n(?:> )?WARNING: MEMORY\.md is [^\n]*$/;
const HOOK_START = /\bhook (?:success|additional context): /;

export const holdsFiles = (text: string): boolean => FILES_START.test(text);

/**
 * Text in a form that can be compared. The client escapes its own tags and headers in users' text, in ways that differ
 * by channel and version.
 */
export const comparable = (text: string): string =>
  text
    .replace(/(?:&lt;|<\\)(?=\/?system-reminder)/g, '<')
    .replace(/\[text of this file, not a [^\]\n]*\] /g, '');

/** Like `comparable`, for a memory index. The client also puts `>` before its lines, and drops invisible chars. */
export const comparableIndex = (text: string): string =>
  comparable(text).replace(/^(?:> ?)+|(?![\n\t])[\p{Cc}\p{Cf}\p{Variation_Selector}]/gmu, '');

/**
 * The files in a request, by the path that the client gives. Each file's `expected` text is skipped, so that a header
 * quoted inside a file is not taken for a real one.
 */
export function filesIn(
  { texts }: ApiRequest,
  expected: (path: string) => string | undefined,
): Map<string, string> {
  const files = new Map<string, string>();
  for (const section of texts.filter(holdsFiles).map((text) => text.replace(SECTION_END, ''))) {
    const headerFrom = (offset: number) => {
      HEADER.lastIndex = offset;
      return HEADER.exec(section);
    };
    for (let header = headerFrom(0); header; ) {
      const path = header[1] as string;
      const start = header.index + header[0].length;
      const known = expected(path) ?? '';
      header = headerFrom(start + (section.startsWith(known, start) ? known.length : 0));
      files.set(path, asWritten(section.slice(start, header ? header.index - 2 : undefined)));
    }
  }
  return files;
}

function asWritten(text: string): string {
  const unquoted = QUOTING_NOTICE.test(text) ? text.replace(QUOTING_NOTICE, '').replace(/^> ?/gm, '') : text;
  return unquoted.replace(INDEX_WARNING, '');
}

export function gitSnapshotIn({ texts }: ApiRequest): string {
  const pattern =
    /This is the git status at the start of the conversation[\s\S]*?\n\nRecent commits:(?:\n.+)*/;
  return texts.map((text) => pattern.exec(text)?.[0]).find(Boolean) ?? '';
}

/** How much of a hook's output is in a request: all of it, its preview, or nothing. */
export function hookPartIn({ texts }: ApiRequest, output: string): string {
  const sections = texts
    .filter((text) => HOOK_START.test(text) && !holdsFiles(text))
    .map((text) => `${comparable(text)}\n`);
  const follows = (lead: string, part: string) =>
    sections.some((section) => section.includes(`${lead}${comparable(part)}\n`));
  // The outputs of several JSON hooks follow a single "hook additional context:", each on a new line.
  const isJoined = sections.some((section) =>
    /hook additional context: [\s\S]*/.exec(section)?.[0].includes(`\n${comparable(output)}\n`),
  );
  if (follows('hook success: ', output) || follows('hook additional context: ', output) || isJoined)
    return output;
  return follows('):\n', previewOf(output)) ? previewOf(output) : '';
}

const LIST_STARTS: Partial<Record<Channel, RegExp>> = {
  'skill-listing': /^The following skills are available for use with the Skill tool:\n/m,
  'subagent-listing': /^Available agent types for the Agent tool:(?=\n)/m,
};

/** A listing, from the line break before its first entry to the end of its message. */
export function listingIn({ texts }: ApiRequest, channel: Channel): string {
  const start = LIST_STARTS[channel];
  const text = start && texts.findLast((one) => !holdsFiles(one) && start.test(one));
  return text ? `${text.split(start).at(-1)}\n` : '';
}

/** What the client adds to a definition's prompt for `memory:`, with the notice that stands for an empty index. */
export function memoryInstructionsIn({ texts }: ApiRequest): string {
  const pattern =
    /[\s\S]*(# Persistent Agent Memory\n[\s\S]*?\n## MEMORY\.md(?:\n\nYour MEMORY\.md is currently empty.*)?)/y;
  return texts.map((text) => new RegExp(pattern).exec(text)?.[1]).find(Boolean) ?? '';
}

/** The body of a skill that a subagent starts with. */
export function preloadedIn({ texts }: ApiRequest, name: string): string {
  const at = texts.findIndex((text) => text.includes(`${name}</command-name>\n<skill-format>`));
  return at === -1 ? '' : (texts[at + 1] ?? '').replace(/^Base directory for this skill: .*/, '').trim();
}

import { basename, dirname, extname, join } from 'node:path';
import {
  excerpt,
  firstFreeName,
  lineEndingOf,
  listOf,
  MemfleetError,
  portablePath,
  unique,
  withLineEnding,
} from '@memfleet/base/files';
import { applyEdits, type Edit, formatDemandPointer } from '@memfleet/base/markdown';
import type { Draft } from '@memfleet/history/plan';
import { baseOf, type Section } from '@memfleet/instructions';
import type { Fleet } from '@memfleet/model';
import type { MovePlace } from '../places.ts';
import { extentOf } from './extent.ts';
import { relinked } from './links.ts';
import { textOf } from './repo.ts';
import { type Candidate, globOf } from './types.ts';

const MOST_TOPICS = 6;
const LONGEST_TOPIC = 60;

/** A heading without its markup and asides, and without anything that would start an import or end a sentence. */
const topicOf = ({ heading, path }: Section) =>
  excerpt(
    heading.replace(/\s*[(（].*|\s[—–-]\s.*|^[\d.]+\s|\.+(?![\p{L}\p{N}])|[^\p{L}\p{M}\p{N}\s./&+'_-]/gu, ''),
    LONGEST_TOPIC,
  ) || basename(path, extname(path));

/** The path of a new file for a section that moves. */
export function destinationOf(fleet: Fleet, section: Section, place: MovePlace, files = fleet.files): string {
  const stem =
    topicOf(section)
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu)
      ?.join('-') ?? 'section';
  const dir = join(baseOf(fleet, section.path), '.claude', place === 'demand' ? 'docs' : 'rules');
  // On a disk that ignores case, clients would load `claude.md`, `agents.md` or `gemini.md` as instructions.
  const taken = [
    'claude.md',
    'agents.md',
    'gemini.md',
    ...files.list(dir).map(({ name }) => name.toLowerCase()),
  ];
  return join(
    dir,
    firstFreeName(`${stem}.md`, (name) => !taken.includes(name)),
  );
}

export function checkedWording(file: string, words: string): string {
  const when = words.trim().replace(/\.$/, '').replace(/ +/g, ' ');
  if (/^[^\p{Cc}`]{1,500}$/u.test(when) && !/(?:^|\W)@|<!--|\.\s/.test(when)) return when;
  throw new MemfleetError(`the wording of the pointer to ${file} cannot be used`, {
    code: 'usage',
    nextStep: 'Write one sentence of up to 500 chars, with no import, backtick, comment or full stop in it.',
  });
}

function whenToRead({ sections, place, isChosen }: Candidate): string {
  const outer = sections.filter(
    ({ parent }) => !parent || parent === sections[0] || !sections.includes(parent),
  );
  const topics = listOf(unique(outer.map(topicOf)), MOST_TOPICS);
  if (place !== 'demand') return `your task touches ${topics}, unless it has loaded by itself`;
  return isChosen ? `your task touches ${topics}` : `you need to look up ${topics}`;
}

/** Gives a function that writes one move to the draft, and returns the file that the pointer names. */
export function moverFor(
  draft: Draft,
  fleet: Fleet,
  wordings?: Map<string, string>,
): (candidate: Candidate) => string {
  const edits = new Map<string, Edit[]>();
  return (candidate) => {
    const { sections, place, site } = candidate;
    const [first] = sections;
    const hostFile = site?.hostFile ?? first.path;
    const text = textOf(fleet, hostFile);
    const { start, end } = site ?? extentOf(text, sections);
    const target = site ? first.path : destinationOf(fleet, first, place, draft.files);
    if (!site) {
      const [glob, ending] = [globOf(place), lineEndingOf(text)];
      const scope = glob ? withLineEnding(`---\npaths:\n  - ${JSON.stringify(glob)}\n---\n\n`, ending) : '';
      const moved = relinked(text.slice(first.depth > 0 ? first.start : start, end), hostFile, target);
      draft.write(target, scope + moved + ending, { mode: fleet.files.stat(hostFile)?.mode });
    }

    // Below the root, a path from the file's own folder stays true when an agent's folder is renamed or copied.
    const fromRoot = baseOf(fleet, hostFile) === fleet.root;
    const name = portablePath(fleet.root, target);
    const wording = wordings?.get(name);
    const pointer = formatDemandPointer({
      kind: site ? 'document' : 'section',
      path:
        (text.startsWith('@./', start) ? './' : '') +
        (fromRoot ? name : portablePath(dirname(hostFile), target)),
      fromRoot,
      when: wording === undefined ? whenToRead(candidate) : checkedWording(name, wording),
    });
    const own = [...(edits.get(hostFile) ?? []), { start, end, text: pointer }];
    edits.set(hostFile, own);
    draft.write(hostFile, applyEdits(text, own));
    return name;
  };
}

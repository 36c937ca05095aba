import { basename, dirname, join } from 'node:path';
import {
  excerpt,
  firstFreeName,
  groupBy,
  isInside,
  lineEndingOf,
  listOf,
  portablePath,
  readExactText,
  sumOf,
  unique,
} from '@memfleet/base/files';
import { privateAmong } from '@memfleet/base/git';
import {
  ancestorsOf,
  applyEdits,
  type Edit,
  joinPassages,
  outline,
  type Passage,
  parsing,
} from '@memfleet/base/markdown';
import type { Draft } from '@memfleet/history/plan';
import { type Section, sectionsOfFile } from '@memfleet/instructions';
import { contextOf, type Fleet, readDocument } from '@memfleet/model';
import { isRuleHeading, soundsLikeRule } from '@memfleet/model/hook-script';
import { NAMES_THE_AGENT } from './classify.ts';
import { sectionId } from './globs.ts';

/** Persona text that is written into a CLAUDE.md itself. */
export interface InlinePersona {
  file: string;
  agents: string[];
  /** `--move` and `--keep` take a section's id. */
  sections: { id: string; heading: string; chars: number; start: string }[];
  chars: number;
  /** Why it cannot be moved, if it cannot. */
  keptBecause: string | undefined;
}

interface FoundPersona extends InlinePersona {
  all: Passage[];
  moving: Passage[];
}

const OPENING = 'the opening';
const PERSONA_HEADING =
  /^[^\p{L}]*(?:(?:your|my|the|agent|core|communication|operating|working)\s+)*(?:identity|persona|personality|soul|character|voice|tone|vibe|role|mission|values|truths|backstory|background story|temperament|who (?:you are|I am|am I|are you)|about (?:you|me)|how (?:you|I) (?:talk|speak|communicate|think)|(?<=communication )style)(?:$|\s*(?:and\b|[^\p{L}\s]))|人格|人设|人設|身份|性格|角色|语气|語氣|ペルソナ|口調|личность|характер|кто (?:я|ты)|стиль общения/iu;

/** `headings` are texts that mark more sections as persona. Sections of rules stay, since subagents need them. */
export function findInlinePersonas(
  fleet: Fleet,
  headings: readonly string[] = [],
  isWanted = (_sectionId: string) => true,
): FoundPersona[] {
  const uses = fleet.agents.flatMap((agent) =>
    contextOf(fleet, agent)
      .loadedInstructions.filter(
        ({ kind, realPath }) =>
          kind === 'claude-md' && isInside(fleet.root, realPath) && basename(realPath) === 'CLAUDE.md',
      )
      .map((file) => ({ agent, file })),
  );
  const found = [...groupBy(uses, ({ file }) => file.realPath)].flatMap(([file, own]): FoundPersona[] => {
    if (!own.some(({ agent }) => fleet.selected.includes(agent))) return [];
    const { all, persona } = personaPassages(fleet, file, headings);
    const sections = [...groupBy(persona.keys(), (passage) => persona.get(passage) as string)]
      .map(([heading, passages]) => ({ id: sectionId(fleet, file, heading), heading, passages }))
      .filter(({ id }) => isWanted(id));
    const moving = [...persona.keys()].filter((passage) =>
      sections.some(({ passages }) => passages.includes(passage)),
    );
    if (moving.length === 0) return [];

    // An agent loads a CLAUDE.md above its launch dir, but not that file's imports, so it would lose the moved text.
    const wouldLoseText = own.filter(
      ({ agent, file: { scope } }) =>
        !fleet.selected.includes(agent) || (scope !== 'user' && !isInside(agent.dir, file)),
    );
    const charsOf = (passages: Passage[]) => sumOf(passages, ({ start, end }) => end - start);
    const inherited =
      wouldLoseText.length > 0
        ? `${listOf(wouldLoseText.map(({ agent }) => agent.name))} inherit${wouldLoseText.length > 1 ? '' : 's'} that file too`
        : undefined;
    return [
      {
        file,
        all,
        moving,
        agents: unique(own.map(({ agent }) => agent.name)),
        sections: sections.map(({ passages, ...section }) => ({
          ...section,
          chars: charsOf(passages),
          start: excerpt(passages.find(({ kind }) => kind !== 'heading')?.text ?? ''),
        })),
        chars: charsOf(moving),
        keptBecause: inherited,
      },
    ];
  });
  const reasons = privateAmong(
    fleet,
    found.map(({ file }) => file),
  );
  return found.map((persona) => {
    const reason = reasons.get(persona.file);
    const whyPrivate = reason && `${reason}, and the new file could be committed as it is`;
    return { ...persona, keptBecause: persona.keptBecause ?? whyPrivate };
  });
}

/** The passages of a file, and a map from each persona passage to the heading that marks it as persona. */
function personaPassages(
  fleet: Fleet,
  file: string,
  chosen: readonly string[],
): { all: Passage[]; persona: Map<Passage, string> } {
  const { text = '', imports = [], pointers = [] } = readDocument(fleet, file) ?? {};
  const isChosen = (heading: string) =>
    chosen.some((one) => heading.toLowerCase().includes(one.toLowerCase()));
  const personaHeadingOf = ({ headings, text: own }: Section) => {
    if (headings.length === 0) return NAMES_THE_AGENT.test(own) ? OPENING : undefined;
    if (headings.some(isRuleHeading)) return headings.find(isChosen);
    // A subsection on another subject may hold a rule for everyone.
    const isOtherRule = !PERSONA_HEADING.test(headings.at(-1) ?? '') && soundsLikeRule(own);
    return headings.find((heading) => isChosen(heading) || (!isOtherRule && PERSONA_HEADING.test(heading)));
  };
  const sections = sectionsOfFile(fleet, file).filter(personaHeadingOf);
  const all = sections.length > 0 ? parsing(file, () => outline(text)) : [];
  const references = [...imports.filter(({ path }) => path.includes('.')), ...pointers];

  const persona = new Map<Passage, string>();
  for (const [index, passage] of all.entries()) {
    // A comment is about what follows it.
    const subject = (passage.kind === 'comment' && all[index + 1]) || passage;
    const section = sections.find(({ start, end }) => subject.start >= start && subject.start < end);
    const heading = section && personaHeadingOf(section);
    if (!section || !heading) continue;
    const raw = text.slice(passage.start, passage.end);
    const stays =
      references.some(({ start }) => start >= passage.start && start < passage.end) ||
      /^<\/?[\w-]+>$/m.test(raw) ||
      // An indented heading starts no section, but does end the persona.
      [...ancestorsOf(subject), subject].some(({ depth, start }) => depth && start > section.start) ||
      (heading === OPENING && !(passage.kind === 'paragraph' && NAMES_THE_AGENT.test(raw)));
    if (!stays) persona.set(passage, heading);
  }
  return { all, persona: [...persona.keys()].some(({ kind }) => kind !== 'heading') ? persona : new Map() };
}

/** Moves the text to a file of its own and imports that, so that it is then treated like any other persona. */
export function extractPersona(draft: Draft, { file, all, moving }: FoundPersona): string | undefined {
  const text = readExactText(draft.files, file) ?? '';
  const stillNeeded = new Set(
    all.filter((passage) => passage.kind !== 'comment' && !moving.includes(passage)).flatMap(ancestorsOf),
  );
  const leaving = moving.filter((passage) => !stillNeeded.has(passage));
  if (leaving.length === 0) return undefined;

  const dir = basename(dirname(file)) === '.claude' ? dirname(dirname(file)) : dirname(file);
  const taken = new Set(draft.files.list(dir).map(({ name }) => name.toLowerCase()));
  const name = firstFreeName('PERSONA.md', (one) => !taken.has(one.toLowerCase()));
  const target = join(dir, name);
  const ending = lineEndingOf(text);
  draft.write(target, joinPassages(text, all, moving) + ending, { mode: draft.files.stat(file)?.mode });

  const edits = leaving.map((passage, index): Edit => {
    if (index > 0)
      return { start: all[all.indexOf(passage) - 1]?.end ?? passage.start, end: passage.end, text: '' };
    // On a line of its own it could otherwise run into the list or HTML block above.
    const needsGap =
      passage !== all[0] && !/\n\s*\n\s*$/.test(text.slice(Math.max(0, passage.start - 8), passage.start));
    return {
      start: passage.start,
      end: passage.end,
      text: `${needsGap ? ending : ''}@${portablePath(dirname(file), target)}`,
    };
  });
  draft.write(file, applyEdits(text, edits));
  return target;
}

import { basename } from 'node:path';
import { groupBy, sumOf, unique, uniqueBy } from '@memfleet/base/files';
import type { ClientView, OtherClient, SkillEntry } from '@memfleet/model/clients';
import type { ClientRecording } from './record.ts';

/** One file or skill as the model has it, beside what the client sent. */
export interface ClientCheck {
  kind: 'instructions' | 'skill';
  /** The file's path, or the skill's name. */
  source: string;
  expectedChars: number;
  arrivedChars: number;
  status: 'match' | 'mismatch';
}

/** Shorter lines are too likely to be in the client's own prompt. */
const TELLING_CHARS = 8;

const lengthOf = (texts: string[]) => sumOf(texts, ({ length }) => length);
const squeezed = (text: string) => text.replace(/\s+/g, ' ').trim();

export function compareThread(
  client: OtherClient,
  { view, texts }: ClientRecording,
  request: string,
  { inheritsInstructions, inheritsSkills }: { inheritsInstructions: boolean; inheritsSkills: boolean },
): ClientCheck[] {
  const pieces = (inheritsInstructions ? view.loaded : []).flatMap((file) =>
    piecesOf(file.arrives).map((text) => ({ path: file.path, text, arrived: false })),
  );
  // A piece is removed once found, so text that is expected twice must be there twice. The longest go first, since they
  // may contain shorter ones.
  let rest = request;
  for (const piece of pieces.toSorted((a, b) => b.text.length - a.text.length)) {
    piece.arrived = rest.includes(piece.text);
    // A few chars prove nothing, and taking them out could break the listing of skills.
    if (piece.text.length >= TELLING_CHARS) rest = rest.replace(piece.text, '\0');
  }
  const listed = client.recording.skillsIn(rest);
  for (const { description } of listed) rest = rest.replace(description, '');

  const byPath = groupBy(pieces, ({ path }) => path);
  const definitions = new Set([...view.skills, ...view.subagents].map(({ path }) => path));
  const others = [...texts].filter(
    ([path]) => !definitions.has(path) && !view.configs.includes(path) && basename(path) !== 'SKILL.md',
  );
  const strays = new Map(
    uniqueBy(others, ([, text]) => text).map(([path, text]) => [path, strayChars(view, path, text, rest)]),
  );
  const files = unique([...byPath.keys(), ...strays.keys()]).flatMap((source): ClientCheck[] => {
    const due = byPath.get(source) ?? [];
    const stray = strays.get(source) ?? 0;
    const expectedChars = lengthOf(due.map(({ text }) => text));
    const arrivedChars = lengthOf(due.flatMap(({ text, arrived }) => (arrived ? text : []))) + stray;
    const status = stray === 0 && arrivedChars === expectedChars ? 'match' : 'mismatch';
    return expectedChars + stray > 0
      ? [{ kind: 'instructions', source, expectedChars, arrivedChars, status }]
      : [];
  });
  return [...files, ...compareSkills(inheritsSkills ? view.skills : [], listed)];
}

/** The stretches of a file that arrive unbroken. A client may put an import, or a note, at any `@word`. */
const piecesOf = (text: string): string[] => text.split(/@[^\s`<]*/).flatMap((part) => part.trim() || []);

/** The chars of a file that arrived although the model did not expect them. Zero unless most of that text arrived. */
function strayChars({ loaded, cut }: ClientView, path: string, text: string, rest: string): number {
  const kept = cut.some((one) => one.path === path) ? loaded.find((file) => file.path === path)?.arrives : '';
  const lines = piecesOf(text.slice(kept?.length))
    .flatMap((piece) => piece.split('\n'))
    .map((line) => line.trim())
    .filter(({ length }) => length >= TELLING_CHARS);
  const found = lengthOf(lines.filter((line) => rest.includes(line)));
  return found > lengthOf(lines) / 2 ? found : 0;
}

function compareSkills(expected: SkillEntry[], listed: SkillEntry[]): ClientCheck[] {
  const entriesOf = (skills: SkillEntry[], source: string) =>
    skills
      .flatMap(({ name, description }) => (name === source ? squeezed(`${name} ${description}`) : []))
      .sort();
  return unique([...expected, ...listed].map(({ name }) => name)).map((source) => {
    const [due, arrived] = [entriesOf(expected, source), entriesOf(listed, source)];
    const status = due.join('\n') === arrived.join('\n') ? 'match' : 'mismatch';
    return { kind: 'skill', source, expectedChars: lengthOf(due), arrivedChars: lengthOf(arrived), status };
  });
}

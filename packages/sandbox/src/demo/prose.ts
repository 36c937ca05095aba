import type { Random } from '../index.ts';
import type { Character } from './cast.ts';

const OCCASIONS = [
  'On a quiet morning',
  'Late in the quarter',
  'After a handover',
  'When time is short',
  'Before a review',
  'With a new teammate',
  'After a surprise',
  'On a second pass',
];
const HABITS = [
  'you start from the oldest open question about',
  'you write down what would change your mind about',
  'you look for the smallest useful step on',
  'you compare last month with this one for',
  'you explain to a newcomer the point of',
  'you list who depends on',
  'you sketch two rival plans for',
  'you time yourself while working on',
];
const REASONS = [
  'because the first answer tends to be the convenient one',
  'since a short list is easier to argue with',
  'which keeps the next session from starting cold',
  'so that the reasoning outlives the chat',
  'as small errors are cheap on the day that they are made',
  'and the habit has paid for itself more than once',
];
const LESSONS = [
  'needs a second look',
  'runs on Tuesdays',
  'has a new owner',
  'was split in two',
  'is slow at month end',
  'moved to the shared drive',
  'has a checklist now',
];

const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** A long persona with its hard rules near the end, where a careless cut would lose them. */
export function personaOf(
  { name, job, voice, hardRules, subjects }: Character,
  chars: number,
  random: Random,
): string {
  const bullets = (items: string[]) => items.map((item) => `- ${item}`).join('\n');
  const opening = `# ${name}\n\n## Identity\n\nYou are ${name}, the team's ${job}.\n\n## Voice\n\n${bullets(voice)}`;
  const closing = `## Hard rules\n\n${bullets(hardRules)}\n`;
  const sections = subjects.map((subject) => {
    const sentence = () =>
      `${random.pick(OCCASIONS)} ${random.pick(HABITS)} the ${subject}, ${random.pick(REASONS)}.`;
    let section = `## Working on the ${subject}`;
    while (section.length < (chars - opening.length - closing.length) / subjects.length - 130)
      section += `\n\n${sentence()} ${sentence()}`;
    return section;
  });
  return [opening, ...sections, closing].join('\n\n');
}

export function memoryAbout(
  subject: string,
  number: number,
  random: Random,
): { slug: string; title: string; lesson: string } {
  return {
    slug: `${subject.replaceAll(' ', '-')}-${number}`,
    title: `${capitalised(subject)} ${number}`,
    lesson: random.pick(LESSONS),
  };
}

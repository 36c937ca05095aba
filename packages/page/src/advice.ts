import { groupBy, plural, sumOf } from '@memfleet/files';
import { CHANNELS, type Fleet, showPath } from '@memfleet/model';
import type { Advice, Bill, Move, Report } from '@memfleet/report';
import type { PlacedSection } from '@memfleet/slim';
import { cost, sentence, share } from './cells.ts';
import type { Chapter, Step } from './data.ts';
import type { Names } from './names.ts';
import type { Given, Thread } from './threads.ts';

const MOST_HEAVY = 5;
/** A smaller text is not worth an edit. */
const HEAVY_CHARS = 2_000;

/** A step's words and its command. A command that names something private stays off the page, and the words say so. */
export type Pastable = (command: string, why: string, isShared?: boolean) => Pick<Step, 'why' | 'command'>;

export const pastableWith =
  (names: Names, place: string): Pastable =>
  (command, why, isShared = true) =>
    isShared && names.within(command) === command
      ? { why: sentence(why), command: command + place }
      : {
          why: sentence(
            `${why} The command has a private name in it, so only \`memfleet report\` prints it.`,
          ),
        };

export interface Facts {
  fleet: Fleet;
  report: Report;
  bill: Bill | null;
  threads: Thread[];
  sections: PlacedSection[];
  names: Names;
  pastable: Pastable;
}

export function adviceChapter(facts: Facts): Chapter {
  const { report, bill, names, pastable } = facts;
  const ofMove = ({ command, why, fixesLoss }: Move): Step => ({
    title: `Run ${names.within(command)}`,
    figure: fixesLoss ? 'ends a loss' : '',
    ...pastable(command, `It ${names.within(why)}.`),
  });
  const ofAdvice = ({ command, why, about, saving }: Advice): Step => {
    const label = about && names.piece(about);
    const saved = saving.usd === null ? '' : `${cost(saving, '~').text}, `;
    const figure = `would have saved ${saved}${share(saving, '~').text} of the bill`;
    const words = `It ${names.within(why)}.`;
    if (!command)
      return { title: `Edit by hand: ${label ? titleOf(label) : ''}`, figure, why: sentence(words) };
    return {
      title: label ? titleOf(label) : `Run ${names.within(command)}`,
      figure,
      ...pastable(command, words, !about?.path || names.isShared(about.path)),
    };
  };
  const steps = bill
    ? [...report.moves.filter(({ fixesLoss }) => fixesLoss).map(ofMove), ...bill.advice.map(ofAdvice)]
    : report.moves.map(ofMove);
  const heavy = bill ? [] : heaviest(facts);
  const [first] = [...steps, ...heavy];
  const ranking = bill
    ? 'Ranked by what each would have saved on these sessions. Savings may overlap, so they do not add up.'
    : 'Ranked by size, since there are no sessions to price them on.';
  const nothing = sentence('No change would save enough to be worth making.');
  return {
    id: 'advice',
    title: 'What do I do about it?',
    answer: first ? { lead: first.title, rest: first.why } : { lead: 'Nothing', rest: nothing },
    parts: [
      {
        note: first
          ? [
              `${ranking} Run a command in the project's folder. It shows its plan, and asks before it writes.`,
            ]
          : nothing,
      },
      ...(steps.length > 0 ? [{ steps }] : []),
      ...(heavy.length > 0 ? [{ steps: heavy, title: 'The heaviest texts' }] : []),
    ],
  };
}

const titleOf = ({ name, detail }: { name: string; detail: string }) =>
  detail ? `${name} (${detail})` : name;

/** By size times the threads that get it. A listing's entries count as one text. */
function heaviest(facts: Facts): Step[] {
  const { threads, names } = facts;
  const keyOf = ({ channel, path, section }: Given) =>
    CHANNELS[channel].entry || channel === 'memory-instructions' ? channel : `${channel} ${path} ${section}`;
  const uses = threads.flatMap(({ given }) =>
    [...groupBy(given, keyOf)].map(([key, own]) => ({
      key,
      one: own[0] as Given,
      chars: sumOf(own, ({ chars }) => chars),
    })),
  );
  return [...groupBy(uses, ({ key }) => key).values()]
    .map((own) => ({ ...own.reduce((a, b) => (b.chars > a.chars ? b : a)), own }))
    .filter(({ chars, one }) => chars >= HEAVY_CHARS && !one.isBrief)
    .sort((a, b) => sumOf(b.own, ({ chars }) => chars) - sumOf(a.own, ({ chars }) => chars))
    .slice(0, MOST_HEAVY)
    .map(({ one, chars, own }) => ({
      title: CHANNELS[one.channel].entry ? `The ${CHANNELS[one.channel].label}` : titleOf(names.piece(one)),
      figure: `${own.some((use) => use.chars < chars) ? 'up to ' : ''}${plural(chars, 'char')}, in ${plural(own.length, 'thread')}`,
      ...cureOf(one, facts),
    }));
}

const BY_HAND = {
  'memory-instructions': 'take `memory:` out of the definition of a subagent that needs no memory.',
  'skill-listing':
    'shorten the descriptions of skills, or leave Skill out of the `tools:` of a subagent that uses none.',
  'subagent-listing':
    'shorten the descriptions of subagents, or leave Agent out of the `tools:` of one that starts no other.',
  'preloaded-skill': 'shorten it, or take it out of the `skills:` of the subagent.',
  'mcp-instructions': 'switch off the servers that this project does not use.',
  'mcp-tools': 'switch off the servers that this project does not use.',
};

function cureOf({ channel, path, section }: Given, { fleet, report, sections, pastable }: Facts) {
  const byHand = (how: string, before = '') => ({ why: sentence(`${before}Edit by hand: ${how}`) });
  const { holds } = CHANNELS[channel];
  if (Object.hasOwn(BY_HAND, channel)) return byHand(BY_HAND[channel as keyof typeof BY_HAND]);
  if (holds === 'index')
    return pastable(
      'memfleet memory tidy',
      'Tidy folds a long index, and lists the notes that may be out of date.',
    );
  if (holds !== 'instructions') return byHand('make it shorter.');
  // Slim's headings have no markup.
  const letters = (text: string) => text.replace(/[^\p{L}\p{N}]/gu, '');
  const own = sections.filter(
    ({ file, headings }) =>
      path &&
      file === showPath(fleet, path) &&
      (!section || headings.some((one) => letters(one) === letters(section))),
  );
  const spared = own.filter(({ place }) => place !== 'keep');
  const how = 'make it shorter, or move it to a file that is read when needed.';
  if (spared.length === 0) return byHand(how, '`memfleet slim` leaves it with every subagent. ');
  const what = spared.length < own.length ? 'part of it' : 'it';
  return report.moves.some(({ command }) => command === 'memfleet slim')
    ? pastable(
        'memfleet slim',
        `Slim leaves ${what} out of the briefs of subagents that can do without. The main thread keeps it.`,
      )
    : byHand(how);
}

import { groupBy, plural, sumOf } from '@memfleet/base/files';
import { chaptersOf } from '@memfleet/base/markdown';
import { CHANNELS, type Channel, type Fleet, readDocument, showPath } from '@memfleet/model';
import type { Advice, Bill, Move, Origin, Report } from '@memfleet/report';
import type { PlacedSection } from '@memfleet/slim';
import { cost, sentence, share } from './cells.ts';
import type { Chapter, Step } from './data.ts';
import type { Names } from './names.ts';
import type { Given, Thread } from './threads.ts';

const MOST_HEAVY = 5;
/** A smaller text is not worth an edit. */
const HEAVY_CHARS = 2_000;

/** A command that names something private stays off the page. `about` is the file that it is about. */
export type ActionOf = (command: string, about?: string | null) => Step['action'];

export const actionsWith =
  (names: Names, fleetArgs: string): ActionOf =>
  (command, about) =>
    names.canShow(command) && (!about || names.isPublic(about))
      ? { command: command + fleetArgs }
      : { instead: 'The command has a private name, so only the terminal shows it' };

const BY_HAND = { instead: 'Edit by hand' };
const SLIM_LEAVES_IT = '`memfleet slim` leaves it where it is. ';

const asSentence = (words: string) => `${words.charAt(0).toUpperCase()}${words.slice(1)}.`;

interface Facts {
  fleet: Fleet;
  report: Report;
  bill: Bill | null;
  threads: Thread[];
  sections: PlacedSection[];
  names: Names;
  actionOf: ActionOf;
}

export function adviceChapter(facts: Facts): Chapter {
  const { report, bill, names, actionOf } = facts;
  const ofMove = ({ command, why, fixesLoss }: Move): Step => ({
    action: actionOf(command),
    figure: fixesLoss ? 'Ends a loss' : '',
    why: sentence(asSentence(names.within(why))),
  });
  const ofAdvice = ({ command, why, about, saving }: Advice): Step => {
    const isLeftBySlim =
      !command &&
      about &&
      CHANNELS[about.channel].holds === 'instructions' &&
      !sectionsIn(about, facts).some(isSpared);
    const percent = share(saving).text;
    return {
      action: command ? actionOf(command, about?.path) : BY_HAND,
      figure: `Saves ${saving.usd === null ? `~${percent}` : `${cost(saving, '~').text} (${percent})`}`,
      subject: about ? titleOf(names.piece(about)) : undefined,
      why: sentence((isLeftBySlim ? SLIM_LEAVES_IT : '') + asSentence(names.within(why))),
    };
  };
  const steps = bill
    ? [...report.moves.filter(({ fixesLoss }) => fixesLoss).map(ofMove), ...bill.advice.map(ofAdvice)]
    : report.moves.map(ofMove);
  const heavy = bill ? [] : heaviest(facts);
  const [first] = [...steps, ...heavy];
  const heading = { id: 'advice', title: 'What do I do about it?' };
  if (!first) {
    const note = ['No change to your files would save enough to be worth making.'];
    return { ...heading, answer: { lead: 'Nothing', rest: note }, parts: [{ note }] };
  }
  const ranking = bill
    ? 'Ranked by what each would have saved on these sessions, after any that ends a loss. Savings overlap, so they do not add up.'
    : 'Ranked by size, since there are no sessions to price them on.';
  const { action, figure, subject, why } = first;
  const how =
    'command' in action ? { code: action.command } : `${action.instead}: ${subject ?? 'see below'}.`;
  const lead = bill
    ? figure.replace(/ \(.*/, '')
    : `${plural(steps.length + heavy.length, 'thing')} to look at`;
  return {
    ...heading,
    answer: { lead, rest: [how, '\n', ...why] },
    parts: [
      { note: [`${ranking} Run a command in the project's folder. It asks before it changes a file.`] },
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
    CHANNELS[channel].entry || channel === 'memory-instructions'
      ? channel
      : `${CHANNELS[channel].holds} ${path} ${section}`;
  const uses = threads.flatMap(({ given }) =>
    [...groupBy(given, keyOf)].map(([key, own]) => ({
      key,
      one: own[0] as Given,
      chars: sumOf(own, ({ chars }) => chars),
    })),
  );
  return [...groupBy(uses, ({ key }) => key).values()]
    .map((own) => ({ ...own.reduce((a, b) => (b.chars > a.chars ? b : a)), own }))
    .filter(({ chars }) => chars >= HEAVY_CHARS)
    .sort((a, b) => sumOf(b.own, ({ chars }) => chars) - sumOf(a.own, ({ chars }) => chars))
    .slice(0, MOST_HEAVY)
    .map(({ one, chars, own }) => ({
      subject: CHANNELS[one.channel].entry ? `The ${CHANNELS[one.channel].label}` : titleOf(names.piece(one)),
      figure: `${own.some((use) => use.chars < chars) ? 'up to ' : ''}${plural(chars, 'char')}, in ${plural(own.length, 'thread')}`,
      ...cureOf(one, facts),
    }));
}

const EDITS: Partial<Record<Channel, string>> = {
  'memory-instructions': 'Take `memory:` out of the definition of a subagent that needs no memory.',
  'skill-listing':
    'Shorten the descriptions, or leave Skill out of the `tools:` of a subagent that uses none.',
  'subagent-listing':
    'Shorten the descriptions, or leave Agent out of the `tools:` of a subagent that starts no other.',
  'preloaded-skill': 'Shorten it, or take it out of the `skills:` of the subagent.',
  'mcp-instructions': 'Switch off the servers that this project does not use.',
  'mcp-tools': 'Switch off the servers that this project does not use.',
};

const isSpared = ({ place }: PlacedSection) => place !== 'keep';

/** Slim's sections within a text. A text ends at the next heading of the first two levels, though that may lie below it. */
function sectionsIn({ path, section }: Origin, { fleet, sections }: Facts): PlacedSection[] {
  if (!path) return [];
  const own = sections.filter(({ file }) => file === showPath(fleet, path));
  if (!section) return own;
  // Slim's headings have no markup.
  const letters = (text: string) => text.replace(/\]\(.*?\)|[^\p{L}\p{N}]/gu, '');
  const titles = chaptersOf(readDocument(fleet, path)?.visible ?? '').map(({ title }) => letters(title));
  return own.filter(
    ({ headings }) => headings.map(letters).findLast((one) => titles.includes(one)) === letters(section),
  );
}

function cureOf(given: Given, facts: Facts) {
  const { channel } = given;
  const { report, actionOf } = facts;
  const cure = (action: Step['action'], why: string) => ({ action, why: sentence(why) });
  const { holds } = CHANNELS[channel];
  if (holds === 'index')
    return cure(
      actionOf('memfleet memory tidy'),
      'Folds a long index, and lists the notes that may be out of date.',
    );
  if (holds !== 'instructions') return cure(BY_HAND, EDITS[channel] ?? 'Make it shorter.');
  const own = sectionsIn(given, facts);
  const spared = own.filter(isSpared);
  const edit = 'Make it shorter, or move it to a file that is read when needed.';
  if (spared.length === 0) return cure(BY_HAND, SLIM_LEAVES_IT + edit);
  if (!report.moves.some(({ command }) => command === 'memfleet slim')) return cure(BY_HAND, edit);
  const what = spared.length < own.length ? 'part of it' : 'it';
  return cure(
    actionOf('memfleet slim'),
    `Leaves ${what} out of the briefs of subagents that can do without.`,
  );
}

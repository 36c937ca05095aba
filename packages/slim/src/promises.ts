import { excerpt, MemfleetError, readText } from '@memfleet/files';
import { HOOK_CAP } from '@memfleet/hooks';
import { type Block, CHANNELS, contextOf, type Fleet, mainBlocksFromFiles, showPath } from '@memfleet/model';
import { withFrames } from './compose.ts';
import type { Layout } from './layout.ts';
import type { Section } from './sections.ts';
import { linesOf, type Survey, withoutTargets } from './survey.ts';

/**
 * The lines in a form that a move does not change. Very long lines, imports and comments are left out: a hook cuts the
 * first, and a move may edit the others.
 */
const comparable = (text: string) =>
  linesOf(text.replace(/<!--[\s\S]*?-->/g, ''))
    .filter(
      (line) =>
        line.length < HOOK_CAP / 2 &&
        /[\p{L}\p{N}]/u.test(line) &&
        !/(?:^|\s|\*)@[\w.~/-]|: read it when |^## More instructions$/.test(line),
    )
    .map(withoutTargets);

const linesIn = (texts: (string | undefined)[]) => new Set(texts.flatMap((text) => comparable(text ?? '')));
const textsOf = (blocks: Block[]) =>
  blocks.filter(({ channel }) => CHANNELS[channel].holds !== 'index').map(({ loaded }) => loaded);

/**
 * Checks a plan against the model. The main thread must keep every line that was not put behind a pointer, and every
 * thread must keep every hard rule.
 */
export function assertPromisesKept(
  { fleet: before, sections }: Survey,
  { places, moves }: Layout,
  after: Fleet,
): void {
  const textOf = ({ source, passages }: Section) =>
    [...withFrames(passages)].map(({ start, end }) => source.text.slice(start, end)).join('\n');
  const deferred = sections.filter((section) => !['keep', 'main'].includes(places.get(section) ?? ''));
  const holders = new Set(deferred.map((section) => moves.get(section) ?? section.source.path));
  const [wasDeferred, isStored] = [
    linesIn(deferred.map(textOf)),
    linesIn([...holders].map((path) => readText(after.files, path))),
  ];
  const rulesIn = (files: string[]) =>
    linesIn(
      sections
        .filter(({ source }) => files.includes(source.path))
        .flatMap(({ source, staying, copies }) => [
          ...[...staying].map(({ start, end }) => source.text.slice(start, end)),
          ...copies.values(),
        ]),
    );
  const isCopy = new Set(
    sections.flatMap(({ source: { isShared, placed } }) => (isShared && placed?.extract) || []),
  );

  for (const agent of before.agents) {
    const [was, is] = [contextOf(before, agent), contextOf(after, agent)];
    const blocksBefore = mainBlocksFromFiles(was).filter(({ path }) => !isCopy.has(showPath(before, path)));
    const isSlims = ({ channel, hook }: Block) =>
      CHANNELS[channel].holds === 'instructions' || channel === 'output-style' || hook?.run?.generated;
    const main = linesIn(textsOf(mainBlocksFromFiles(is)));
    const inherited = linesIn(is.loadedInstructions.map(({ document }) => document?.visible));
    const lostToMain = [...linesIn(textsOf(blocksBefore.filter(isSlims)))].find(
      (line) =>
        !main.has(line) &&
        !/^(?:Your [\w-]+(?:, part \d+ of \d+)?\.|From .*:|\(\d+ more lines did not fit.*|\(.* is missing or unreadable\.\))$/.test(
          line,
        ) &&
        !(wasDeferred.has(line) && isStored.has(line)),
    );
    const rules = rulesIn(was.loadedInstructions.map(({ realPath }) => realPath));
    const lostRule = [...linesIn(was.loadedInstructions.map(({ document }) => document?.visible))].find(
      (line) => rules.has(line) && !inherited.has(line),
    );
    if (!lostToMain && !lostRule) continue;

    const blocker = is.settings.value('disableAllHooks');
    const who = lostRule ? `the subagents of ${agent.name}` : `the main thread of ${agent.name}`;
    throw new MemfleetError(
      `${blocker?.value && !lostRule ? 'disableAllHooks is true, so ' : ''}${who} would lose "${excerpt(lostRule ?? lostToMain ?? '')}"`,
      {
        code: 'unsafe-change',
        file: blocker?.value ? blocker.file.path : undefined,
        nextStep: blocker?.value
          ? 'Use --via style, which needs no hook.'
          : 'Leave the section that has this line where it is, with --keep.',
      },
    );
  }
}

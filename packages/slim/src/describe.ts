import { formatNumber, groupBy, isInside, listOf, plural, sumOf, unique } from '@memfleet/files';
import { leftOutOfClones } from '@memfleet/git';
import type { Via } from '@memfleet/instructions';
import { contextOf, type Fleet, ownStyleOf, showPath } from '@memfleet/model';
import { actionOf, type Draft } from '@memfleet/plan';
import { type Layout, whyNoStyleFor } from './layout.ts';
import { globOf, type SectionPlace } from './places.ts';
import type { Section } from './sections.ts';
import { otherNamesOf } from './sources.ts';
import type { Survey } from './survey.ts';

const sizeOf = (sections: Section[]) =>
  `${plural(sections.length, 'section')} (${formatNumber(sumOf(sections, ({ savedChars }) => savedChars))} chars)`;

export function describeMoves(
  draft: Draft,
  { fleet }: Survey,
  { moves, lifted, places }: Layout,
  via: Via,
): void {
  const show = (path: string) => showPath(fleet, path);
  const styles = fleet.agents.map((agent) => ownStyleOf(fleet, agent).path);
  const purposeOf = (place: SectionPlace, file = '') => {
    if (place === 'main')
      return styles.includes(file)
        ? 'an output style for the main thread only'
        : 'which a hook gives to the main thread only';
    if (place === 'keep') return 'which subagents inherit';
    return place === 'demand' ? 'behind a pointer' : `which loads when an agent touches ${globOf(place)}`;
  };
  const real = [...moves.keys()].filter(({ savedChars }) => savedChars > 0);
  for (const [file, own] of groupBy(real, (section) => moves.get(section) as string))
    draft.say(
      `Move ${sizeOf(own)} to ${show(file)}, ${purposeOf(places.get(own[0] as Section) as SectionPlace, file)}.`,
    );

  const changed = [...lifted].filter(([{ placed }, { place }]) => placed?.place !== place);
  for (const [place, own] of groupBy(changed, ([, lift]) => lift.place)) {
    const names = listOf(
      own.map(([{ name }]) => name),
      2,
    );
    draft.say(
      place === 'main'
        ? `Point to ${names} in place of importing, and give the main thread the text through a hook.`
        : `Leave ${names} to be read on demand, behind a pointer.`,
    );
  }
  const touched = new Set(draft.finish().changes.map(({ path }) => path));
  const extracts = [...lifted].filter(([, { extract }]) => touched.has(extract));
  const owned = extracts.filter(([{ isShared }]) => !isShared).map(([, { extract }]) => show(extract));
  if (owned.length > 0) draft.say(`Move what subagents still need of those files to ${listOf(owned, 2)}.`);
  for (const [{ name }, { extract }] of extracts.filter(([{ isShared }]) => isShared))
    draft.say(
      `Copy what subagents still need of ${name} to ${show(extract)}. Others read ${name}, so it is not edited.`,
    );

  if ([...places].some(([{ from }, place]) => from === 'keep' && place === 'main'))
    draft.note(
      'Commit all these files together. A session that starts in a subfolder gets only the pointer to main-only text.',
    );

  const generated = real.filter(({ isGenerated }) => isGenerated);
  if (generated.length > 0)
    draft.warn(
      `Another tool writes ${sizeOf(generated)} of this between markers, which stay. When it writes them again, lint says so: run \`memfleet slim\` again, and delete what is outdated from the file that they moved to.`,
    );
  for (const home of unique(real.filter(({ from }) => from === 'keep').map(({ source }) => source.home))) {
    const names = otherNamesOf(fleet, home);
    if (names.length > 0)
      draft.warn(
        `Other coding agents read ${show(home)} too, as ${listOf(names)}. They keep every hard rule, and a pointer tells them to read the rest first.`,
      );
    const obstacle = via === 'style' && whyNoStyleFor(fleet, home);
    if (obstacle)
      draft.warn(
        `The main-only text of ${show(home)} goes through a hook and not a style, since ${obstacle}.`,
      );
  }
}

/** Says why a budget is not met, for each agent whose is not. */
export function describeExcess(
  draft: Draft,
  { fixed, sections }: Survey,
  { places }: Layout,
  after: Fleet,
  budget: number,
): void {
  for (const agent of after.selected) {
    const { inheritedChars, loadedInstructions } = contextOf(after, agent);
    if (inheritedChars <= budget) continue;
    const loaded = new Set(loadedInstructions.map(({ realPath }) => realPath));
    const untouched = fixed.filter(({ path }) => loaded.has(path));
    const kept = sumOf(
      sections.filter((section) => places.get(section) === 'keep' && loaded.has(section.source.home)),
      ({ savedChars }) => savedChars,
    );
    const rules = inheritedChars - kept - sumOf(untouched, ({ chars }) => chars);
    const parts = [
      `Hard rules, with their headings and the pointers, take ${formatNumber(rules)}${rules > budget ? ': they alone pass the budget, and none is dropped' : ''}.`,
      ...(kept > 0 ? [`Commands and sections that you keep take ${formatNumber(kept)}.`] : []),
      ...untouched.map(
        ({ path, chars, reason }) =>
          `${showPath(after, path)} takes ${formatNumber(chars)} and is left alone: ${reason}.`,
      ),
    ];
    draft.warn(
      `The subagents of ${agent.name} still inherit ${formatNumber(inheritedChars)} chars, over the budget of ${formatNumber(budget)}. ${parts.join(' ')}`,
    );
  }
}

export function warnIfIgnored(draft: Draft, fleet: Fleet): void {
  const written = draft
    .finish()
    .changes.filter((change) => actionOf(change) !== 'remove' && isInside(fleet.root, change.path));
  const ignored = [
    ...leftOutOfClones(
      fleet,
      written.map(({ path }) => path),
    ),
  ].map((path) => showPath(fleet, path));
  if (ignored.length > 0)
    draft.warn(
      `git ignores ${listOf(ignored)}, so other clones would lose the text that moves. Commit them too, through \`git add --force\`.`,
    );
}

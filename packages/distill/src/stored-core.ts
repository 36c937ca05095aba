import {
  excerpt,
  fingerprint,
  groupBy,
  lineEndingOf,
  listOf,
  readExactText,
  readText,
  sumOf,
  withLineEnding,
} from '@memfleet/base/files';
import type { Draft } from '@memfleet/history/plan';
import { type Fleet, showPath } from '@memfleet/model';
import {
  type Core,
  type CoreRecipe,
  changedSources,
  type Excerpt,
  excerptId,
  extractCore,
  type HookSite,
  isRuleHeading,
  keysIn,
  type Role,
  type StoredCore,
  soundsLikeRule,
} from '@memfleet/model/hook-script';
import { coreFileText, corePath } from './core-file.ts';
import { passageId } from './pins.ts';
import type { DeliveredFile } from './sources.ts';

/** A passage of a core's sources, and what became of it. */
export interface CorePassage {
  /** What `--pin` and `--drop` take. */
  id: string;
  source: string;
  heading: string;
  text: string;
  role: Role;
  isKept: boolean;
}

export interface SectionShare {
  source: string;
  heading: string;
  chars: number;
  keptChars: number;
  hardRules: number;
}

export interface WrittenCore {
  /** The hard rules alone are over the budget. */
  spills: boolean;
  /** The chars of optional text that new hard rules would displace. */
  yieldingChars: number;
  sections: SectionShare[];
  passages: CorePassage[];
}

/** A core to make or keep. */
interface CoreJob {
  site: HookSite;
  sources: DeliveredFile[];
  recipe: CoreRecipe;
}

export function writeCore(draft: Draft, fleet: Fleet, job: CoreJob): WrittenCore {
  const texts = textsOf(draft, job);
  const core = extract(draft, job);
  const text = coreFileText(`${core.text}\n`, texts, keysIn(core.shown));
  if (fingerprint(readText(draft.files, corePath(job.site)) ?? '') !== fingerprint(text))
    draft.write(corePath(job.site), text);

  const passages = [...core.roles].map(([one, role]) => ({
    id: passageId(fleet, job.sources, excerptId(one)),
    source: one.source,
    heading: headingOf(one),
    text: one.text,
    role,
    isKept: core.shown.has(one),
  }));
  for (const { role, isKept, text, heading } of passages) {
    if (role === 'dropped' && !isKept && (soundsLikeRule(text) || isRuleHeading(heading)))
      draft.warn(`You dropped what reads like a hard rule from the core: "${excerpt(text, 80)}"`);
  }
  const spills = core.leastChars > job.recipe.chars;
  const yieldingChars = spills ? 0 : core.text.length - core.leastChars;
  return { spills, yieldingChars, sections: sectionsOf(core), passages };
}

/** Keeps the text of a core that was edited by hand, which only `--force` may replace. */
export function keepHandEdit(draft: Draft, fleet: Fleet, job: CoreJob, stored: StoredCore): void {
  const [file, texts] = [corePath(job.site), textsOf(draft, job)];
  const changed = changedSources(stored, texts);
  if (changed.length > 0) {
    draft.warn(
      `${showPath(fleet, file)} was edited by hand, so it is left as it is although ${listOf(changed)} changed. Add --force to make it anew.`,
    );
  } else if (!stored.taken) {
    // A core of format 1 does not list the sentences that came from its sources. They can be worked out only while the
    // sources are unchanged.
    const taken = keysIn(extract(draft, job).shown);
    const text = coreFileText(stored.body, texts, taken, stored.checksum ?? '');
    draft.write(file, withLineEnding(text, lineEndingOf(readExactText(draft.files, file) ?? '')));
  }
}

function extract(draft: Draft, job: CoreJob): Core {
  const { chars, keep = [], drop = [] } = job.recipe;
  return extractCore(textsOf(draft, job), chars, { keep, drop });
}

const textsOf = ({ files }: Draft, { sources }: CoreJob) =>
  sources.flatMap(({ name, path }) => {
    const text = readExactText(files, path);
    return text === undefined ? [] : [{ name, text }];
  });

const headingOf = ({ headings }: Excerpt) => headings.at(-1)?.text ?? '';

function sectionsOf({ roles, shown }: Core): SectionShare[] {
  return [...groupBy(roles.keys(), ({ source, headings }) => headings.at(-1) ?? source).values()].map(
    (own) => ({
      source: (own[0] as Excerpt).source,
      heading: headingOf(own[0] as Excerpt),
      chars: sumOf(own, ({ text }) => text.length),
      keptChars: sumOf(own, (one) => (shown.has(one) ? one.text.length : 0)),
      hardRules: own.filter((one) => roles.get(one) === 'rule').length,
    }),
  );
}

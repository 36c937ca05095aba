import { groupBy, sumOf } from '@memfleet/files';
import { type Excerpt, excerptsOf } from './excerpts.ts';
import { renderParts, renderRouting } from './render.ts';
import { assignRoles, type Pins, type Role, soundsLikeHardRule } from './roles.ts';
import { select } from './select.ts';

export interface CoreSource {
  /** As the agent would name it, from its launch dir. */
  name: string;
  text: string;
}

export interface SectionShare {
  source: string;
  heading: string;
  chars: number;
  keptChars: number;
  hardRules: number;
}

export interface Core {
  text: string;
  /** The hard rules alone are over the budget. */
  spills: boolean;
  sections: SectionShare[];
  /** Hard rules that the user has dropped, each by a marker of its own. */
  droppedRules: string[];
  passages: { excerpt: Excerpt; role: Role; isKept: boolean }[];
}

const ROUTING_SHARE = 0.08;
const PART_TITLES = 80;

/** Whole sentences and list items, word for word. The same sources always give the same core. */
export function extractCore(sources: CoreSource[], budget: number, pins: Pins, parse = excerptsOf): Core {
  const excerpts = sources.flatMap(({ name, text }) => parse(name, text));
  const roles = assignRoles(excerpts, pins);
  const names = sources.map(({ name }) => name);
  const routing = (left: Excerpt[]) =>
    renderRouting(
      names,
      left.filter((excerpt) => roles.get(excerpt) !== 'filler'),
      budget * ROUTING_SHARE,
    );
  const { parts, required } = select(excerpts, roles, budget - routing(excerpts).length - PART_TITLES);

  const render = (chosen: typeof parts) => {
    const shown = new Set([...chosen.keys()].flatMap((excerpt) => [excerpt, ...excerpt.needs]));
    const text = [
      ...renderParts(excerpts, chosen, names.length > 1),
      routing(excerpts.filter((excerpt) => !shown.has(excerpt))),
    ].join('\n\n');
    return { text, shown };
  };
  const first = (count: number) => render(new Map([...parts].slice(0, count)));
  const spills = first(required).text.length > budget;
  // The selection estimates its markup, so the last word goes to the rendered text.
  let count = parts.size;
  while (!spills && first(count).text.length > budget) count--;
  const { text, shown } = first(count);

  const sections = [...groupBy(excerpts, ({ source, headings }) => headings.at(-1) ?? source).values()].map(
    (own): SectionShare => ({
      source: (own[0] as Excerpt).source,
      heading: own[0]?.headings.at(-1)?.text ?? '',
      chars: sumOf(own, (excerpt) => excerpt.text.length),
      keptChars: sumOf(own, (excerpt) => (shown.has(excerpt) ? excerpt.text.length : 0)),
      hardRules: own.filter((excerpt) => roles.get(excerpt) === 'rule').length,
    }),
  );
  const droppedRules = excerpts
    .filter((excerpt) => roles.get(excerpt) === 'dropped' && soundsLikeHardRule(excerpt))
    .map((excerpt) => excerpt.text);
  const passages = excerpts.map((excerpt) => ({
    excerpt,
    role: roles.get(excerpt) as Role,
    isKept: shown.has(excerpt),
  }));
  return { text, spills, sections, droppedRules, passages };
}

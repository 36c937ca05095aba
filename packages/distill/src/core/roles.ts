import { basename } from 'node:path';
import { groupBy } from '@memfleet/files';
import { isRuleHeading, soundsLikeRule } from '@memfleet/hooks';
import type { Passage } from '@memfleet/markdown';
import { type Excerpt, isLeadIn } from './excerpts.ts';

/** What an excerpt is to a core, from what must be in it to what never is. */
export type Role =
  'name' | 'rule' | 'pinned' | 'identity' | 'voice' | 'stressed' | 'other' | 'filler' | 'dropped';

export interface Pins {
  keep: readonly string[];
  drop: readonly string[];
}

const NAME =
  /^[\s>*_-]*(?:(?:You are|You['’]re|I am|I['’]m) (?:the |[*_`@{\p{Lu}])|(?:Your|My) name is|(?:Name|Имя|Nombre|Nom|名字|名称|姓名|名前)[*_]*\s*[:：]|你是|我是|你叫|あなたは|私は|Ты —|Я —|Тебя зовут|Меня зовут|Du bist|Tu es|Eres )/mu;
const IDENTITY_HEADING =
  /^[^\p{L}]*(?:(?:your|my|the|core|agent) )*(?:identity|who|name|role|mission|purpose|bio|about (?:me|you))\b|身份|定位|角色|使命|我是谁|自己紹介|役割|アイデンティティ|кто (?:я|ты)|роль|личность|identidad|identité|identität/iu;
const NAME_HEADING = /^[^\p{L}]*(?:name|名字|名称|名前|имя)[^\p{L}]*$/iu;
const VOICE_HEADING =
  /\b(?:voice|tone|vibe|style|personality|character|temperament|humou?r|communicat\w+|talk|speak|values|principles|truths|beliefs|traits)\b|性格|特质|特質|语气|語氣|风格|風格|沟通|溝通|原则|原則|口調|話し方|価値観|характер|стиль|тон|голос|ценности|принципы|voz|tono|estilo|stimme/i;
const BOLD_STATEMENT = /^[\s>]*(?:[-*+] |\d+[.)] )?(\*\*|__)[^*_\n]+(?:[.!。！]\1|\1[.!。！])/;
const BOLD_START = /^[\s>]*(?:[-*+] |\d+[.)] )?(?:\*\*|__)/;
const PLACEHOLDER =
  /^[\s>*_-]*(?:[(（][\s\S]*[)）]|<[^<>]*>|\{\{[^{}]*\}\}|TODO\b.*|TBD|\.{3}|…|!\[[^\]]*\]\([^)]*\))?[\s*_]*$|^[\s*_-]*[^:：\n]{1,30}[*_]*[:：][*_\s]*(?:\(.*\)[*_]?)?$/;
const ITALIC_ASIDE = /^([*_])(?!\1)[\s\S]*\1$/;
const MOST_NAMES = 3;

export function assignRoles(excerpts: Excerpt[], pins: Pins): Map<Excerpt, Role> {
  const titles = titlesOf(excerpts);
  const sections = (excerpt: Excerpt) => excerpt.headings.filter((heading) => !titles.has(heading));
  const isRule = (excerpt: Excerpt) =>
    (excerpt.passage.kind !== 'code' &&
      (soundsLikeRule(excerpt.text) || BOLD_STATEMENT.test(excerpt.text))) ||
    sections(excerpt).some(({ text }) => isRuleHeading(text)) ||
    excerpt.needs.some(({ text }) => soundsLikeRule(text) || (text.length < 80 && isRuleHeading(text))) ||
    isRuleHeading(basename(excerpt.source).replace(/[-_.]/g, ' '));

  const seen = new Set<string>();
  let names = 0;
  const roleOf = (excerpt: Excerpt): Role => {
    const { text, passage, headings } = excerpt;
    const mark = excerpt.marked ?? pinFor(excerpt, pins);
    if (mark?.as === 'keep') return 'pinned';
    const isName = NAME_HEADING.test(headings.at(-1)?.text ?? '') && text.length < 80 && !text.includes('(');
    const isFiller =
      PLACEHOLDER.test(text) &&
      !isName &&
      !isLeadIn(excerpt) &&
      !(soundsLikeRule(text) && !/^[\s-]*[*_]\(/.test(text));
    // Dropping a whole section spares its hard rules. Only a word about the rule itself removes one.
    if (mark && (mark.directly || isFiller || !isRule(excerpt))) return 'dropped';
    if (isFiller) return 'filler';

    const wording = text.toLowerCase().replace(/^\W*\d+[.)]|[^\p{L}\p{N}]+/gu, '');
    // The same words can mean another thing under another condition, so a rule repeats only in the same place.
    const place =
      isRule(excerpt) && !soundsLikeRule(text)
        ? [...excerpt.needs, ...headings].map((above) => above.text).join()
        : '';
    const isRepeat = seen.has(wording + place) && !isLeadIn(excerpt) && passage.kind !== 'table-head';
    seen.add(wording + place);
    if (isRepeat) return 'filler';
    if (passage.kind !== 'code' && (isName || NAME.test(text)) && names++ < MOST_NAMES) return 'name';
    if (isRule(excerpt)) return 'rule';
    if (ITALIC_ASIDE.test(text)) return 'filler';
    const nearest = sections(excerpt).at(-1)?.text;
    if (sections(excerpt).some((heading) => VOICE_HEADING.test(heading.text))) return 'voice';
    if (
      nearest === undefined ||
      IDENTITY_HEADING.test(nearest) ||
      /^identity\b/i.test(basename(excerpt.source))
    )
      return 'identity';
    return BOLD_START.test(text) ? 'stressed' : 'other';
  };
  return new Map(excerpts.map((excerpt) => [excerpt, roleOf(excerpt)]));
}

/** A file's only top heading names the file, so "# Security reviewer" does not make all of it a rule. */
function titlesOf(excerpts: Excerpt[]): Set<Passage> {
  const titles = [...groupBy(excerpts, ({ source }) => source).values()].flatMap((own) => {
    const [top, ...others] = new Set(own.flatMap(({ headings }) => headings.slice(0, 1)));
    const hasSections = own.some(({ headings }) => headings.length > 1);
    return top?.depth === 1 && others.length === 0 && hasSections ? [top] : [];
  });
  return new Set(titles);
}

function pinFor({ text, headings }: Excerpt, pins: Pins): Excerpt['marked'] {
  for (const [index, candidate] of [
    text,
    ...headings.toReversed().map((heading) => heading.text),
  ].entries()) {
    const as = (['keep', 'drop'] as const).find((kind) => pins[kind].some((pin) => candidate.includes(pin)));
    if (as) return { as, directly: index === 0 };
  }
  return undefined;
}

export const soundsLikeHardRule = ({ text, headings }: Excerpt): boolean =>
  soundsLikeRule(text) || headings.slice(-1).some((heading) => isRuleHeading(heading.text));

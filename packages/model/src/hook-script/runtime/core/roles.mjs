import { BOLD_STATEMENT, isRuleHeading, soundsLikeRule } from '../hard-rules.mjs';
import { hashOf } from '../text.mjs';
import { isChangeLogEntry } from './change-log.mjs';
import { isLeadIn } from './excerpts.mjs';

/**
 * What an excerpt is to a core, from what must be in it to what never is.
 * @typedef {'name' | 'rule' | 'pinned' | 'identity' | 'voice' | 'stressed' | 'other' | 'filler' | 'dropped'} Role
 */

/**
 * Each is an excerpt's id, or a text that the excerpt or a heading above it contains.
 * @typedef {{ keep: readonly string[], drop: readonly string[] }} Pins
 */

const NAME =
  /^[\s>*_-]*(?:(?:You are|You['’]re|I am|I['’]m) (?:the |[*_`@{\p{Lu}])|(?:Your|My) name is|(?:Name|Имя|Nombre|Nom|名字|名称|姓名|名前)[*_]*\s*[:：]|你是|我是|你叫|あなたは|私は|Ты —|Я —|Тебя зовут|Меня зовут|Du bist|Tu es|Eres )/mu;
const IDENTITY_HEADING =
  /^[^\p{L}]*(?:(?:your|my|the|core|agent) )*(?:identity|who|name|role|mission|purpose|bio|about (?:me|you))\b|身份|定位|角色|使命|我是谁|自己紹介|役割|アイデンティティ|кто (?:я|ты)|роль|личность|identidad|identité|identität/iu;
const NAME_HEADING = /^[^\p{L}]*(?:name|名字|名称|名前|имя)[^\p{L}]*$/iu;
const VOICE_HEADING =
  /\b(?:voice|tone|vibe|style|personality|character|temperament|humou?r|communicat\w+|talk|speak|values|principles|truths|beliefs|traits)\b|性格|特质|特質|语气|語氣|风格|風格|沟通|溝通|原则|原則|口調|話し方|価値観|характер|стиль|тон|голос|ценности|принципы|voz|tono|estilo|stimme/i;
const BOLD_START = /^[\s>]*(?:[-*+] |\d+[.)] )?(?:\*\*|__)/;
const PLACEHOLDER =
  /^[\s>*_-]*(?:[(（][\s\S]*[)）]|<[^<>]*>|\{\{[^{}]*\}\}|TODO\b.*|TBD|\.{3}|…|!\[[^\]]*\]\([^)]*\))?[\s*_]*$|^[\s*_-]*[^:：\n]{1,30}[*_]*[:：][*_\s]*(?:\(.*\)[*_]?)?$/;
const ITALIC_ASIDE = /^([*_])(?!\1)[\s\S]*\1$/;
const EXCEPTION = /^\W*(?:(?:\w+ ){0,3}exceptions?|except|unless)\b/i;
const MOST_NAMES = 3;
const LONGEST_PLACEHOLDER = 1_000;
/** What stands above excerpts is read for each of them, so its length is bounded. @param {{ text: string }} above */
const startOf = ({ text }) => text.slice(0, 1_000);
const PROSE_FENCE = /^\s*[`~]+\s*(?:text|txt|plain|plaintext|md|markdown)?[ \t]*\n/i;
const CODE_SPAN = /`[^`\n]+`/g;
/** Inside a code span, a sign is part of some program's message. @param {string} span */
const withoutSigns = (span) => span.replace(/[❌🚫⛔]/gu, '');
const REMARK_IN_CODE = /(?:^|\s)(?:#|\/\/|--) .*|[❌🚫⛔].*|\b(?:NEVER|MUST|DO NOT)\b.*/gmu;

/** Holds for as long as its words do, wherever it moves in its file. @param {import('./excerpts.mjs').Excerpt} excerpt */
export const excerptId = ({ source, text }) => `${source}#${hashOf(text).slice(0, 8)}`;

/** In a program only the remarks count, since `never` and `always` are keywords too. @param {import('./excerpts.mjs').Excerpt} excerpt */
function isWordedAsRule({ kind, text }) {
  if (kind !== 'code')
    return soundsLikeRule(text.replace(CODE_SPAN, withoutSigns)) || BOLD_STATEMENT.test(text);
  return soundsLikeRule(PROSE_FENCE.test(text) ? text : (text.match(REMARK_IN_CODE) ?? []).join('\n'));
}

/**
 * @param {import('./excerpts.mjs').Excerpt[]} excerpts
 * @param {Pins} pins
 * @returns {Map<import('./excerpts.mjs').Excerpt, Role>}
 */
export function assignRoles(excerpts, pins) {
  const titles = titlesOf(excerpts);
  const seen = new Set();
  let names = 0;
  /** @type {Role | undefined} */
  let last;
  /** @param {import('./excerpts.mjs').Excerpt} excerpt @returns {Role} */
  const roleOf = (excerpt) => {
    const { text, kind, headings } = excerpt;
    const needs = excerpt.needs.map(startOf);
    const mark = markOf(excerpt, pins);
    if (mark?.as === 'keep') return 'pinned';
    const fileName = excerpt.source.slice(excerpt.source.lastIndexOf('/') + 1);
    const sections = headings.filter((heading) => !titles.has(heading)).map(startOf);
    const isRule =
      isWordedAsRule(excerpt) ||
      (last === 'rule' && EXCEPTION.test(text)) ||
      sections.some(isRuleHeading) ||
      needs.some((text) => soundsLikeRule(text) || (text.length < 80 && isRuleHeading(text))) ||
      isRuleHeading(fileName.replace(/[-_.]/g, ' '));
    const isName =
      NAME_HEADING.test(startOf(headings.at(-1) ?? { text: '' })) && text.length < 80 && !text.includes('(');
    const isPlaceholder =
      text.length < LONGEST_PLACEHOLDER &&
      PLACEHOLDER.test(text.replace(/[\s*_-]{8,}/g, ' ')) &&
      !isName &&
      !isLeadIn(excerpt) &&
      !(soundsLikeRule(text) && !/^[\s-]*[*_]\(/.test(text));
    const isFiller = isPlaceholder || isChangeLogEntry(excerpt);
    // Dropping a whole section spares its hard rules. Only a word about the rule itself removes one.
    if (mark && (mark.directly || isFiller || !isRule)) return 'dropped';
    if (isFiller) return 'filler';

    const wording = text.toLowerCase().replace(/^\W*\d+[.)]|[^\p{L}\p{N}]+/gu, '');
    // The same words can mean another thing under another condition, so a rule repeats only in the same place.
    const place = isRule ? [...needs, ...sections].join() : '';
    const isRepeat = seen.has(wording + place) && !isLeadIn(excerpt) && kind !== 'table-head';
    seen.add(wording + place);
    if (isRepeat) return 'filler';
    if (kind !== 'code' && (isName || NAME.test(text)) && names++ < MOST_NAMES) return 'name';
    if (isRule) return 'rule';
    if (ITALIC_ASIDE.test(text)) return 'filler';
    if (sections.some((section) => VOICE_HEADING.test(section))) return 'voice';
    const nearest = sections.at(-1);
    if (nearest === undefined || IDENTITY_HEADING.test(nearest) || /^identity\b/i.test(fileName))
      return 'identity';
    return BOLD_START.test(text) ? 'stressed' : 'other';
  };
  return new Map(
    excerpts.map((excerpt) => {
      last = roleOf(excerpt);
      return [excerpt, last];
    }),
  );
}

/**
 * A file's only top heading names the file, so "# Security reviewer" does not make all of it a rule.
 * @param {import('./excerpts.mjs').Excerpt[]} excerpts
 */
function titlesOf(excerpts) {
  const titles = [...new Set(excerpts.map(({ source }) => source))].flatMap((name) => {
    const own = excerpts.filter(({ source }) => source === name);
    const [top, ...others] = new Set(own.flatMap(({ headings }) => headings.slice(0, 1)));
    const hasSections = own.some(({ headings }) => headings.length > 1);
    return top?.depth === 1 && others.length === 0 && hasSections ? [top] : [];
  });
  return new Set(titles);
}

/**
 * An id beats a marker, a marker beats a text, and a text in the excerpt beats one in a heading.
 * @param {import('./excerpts.mjs').Excerpt} excerpt
 * @param {Pins} pins
 * @returns {import('./excerpts.mjs').Mark | undefined}
 */
export function markOf(excerpt, pins) {
  /** @param {(pin: string) => boolean} matches @param {boolean} directly */
  const by = (matches, directly) => {
    const as = /** @type {const} */ (['keep', 'drop']).find((kind) => pins[kind].some(matches));
    return as && { as, directly };
  };
  return (
    by((pin) => pin.startsWith(`${excerpt.source}#`) && pin === excerptId(excerpt), true) ??
    excerpt.marked ??
    by((pin) => excerpt.text.includes(pin), true) ??
    excerpt.headings.map(({ text }) => by((pin) => text.includes(pin), false)).findLast(Boolean)
  );
}

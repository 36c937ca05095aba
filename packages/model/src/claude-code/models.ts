import type { Tokenizer } from './tokens.ts';

/** A model, as far as it changes what is loaded. */
export interface Model {
  id: string;
  windowTokens: number;
  /** What the client assumes for its budgets. */
  charsPerToken: number;
  hasLongPrompt: boolean;
}

type Variable = (name: string) => string | undefined;

const ALIASES = new Map([
  ['opus', 'claude-opus-5-6'],
  ['sonnet', 'claude-sonnet-5-6'],
  ['haiku', 'claude-haiku-5-5'],
  ['fable', 'claude-fable-5-2'],
]);
const SAME_AS = new Map([
  ['default', 'opus'],
  ['opusplan', 'sonnet'],
]);
/** Models before Opus 4.7. Any other name, even another vendor's, is treated like the newest models. */
const OLDER = /claude-(?:3|(?:opus|sonnet|haiku)-4(?!-[7-9](?!\d)))/;
const LONG_PROMPT = /claude-(?:opus-4-7|sonnet-5(?!-\d(?!\d)))/;

export const tokenizerOf = (id: string): Tokenizer => (OLDER.test(id) ? 'older' : 'newer');

/** `name` is an id or an alias, as a setting or a definition gives it. */
export function modelNamed(name: string, variable: Variable, isWindowLimited: boolean): Model {
  const given = name.trim().toLowerCase();
  const alias = given.replace('[1m]', '');
  const family = SAME_AS.get(alias) ?? alias;
  const id = ALIASES.has(family)
    ? variable(`ANTHROPIC_DEFAULT_${family.toUpperCase()}_MODEL`) || (ALIASES.get(family) as string)
    : given;
  const isOlder = OLDER.test(id);
  const isLarge = !isWindowLimited && (!isOlder || `${given}${id}`.includes('[1m]'));
  return {
    id,
    windowTokens: isLarge ? 1_000_000 : 200_000,
    charsPerToken: isOlder ? 4 : 3,
    hasLongPrompt: isOlder || LONG_PROMPT.test(id),
  };
}

/** A subagent whose alias, such as `opus`, names its parent's family gets exactly the parent's model. */
export const isFamilyOf = (alias: string, { id }: Model): boolean => ALIASES.has(alias) && id.includes(alias);

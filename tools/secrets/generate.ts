import { type Random, seededRandom } from '@memfleet/sandbox';

/** Made-up credentials, as templates. Nothing here looks like a key until it is filled in. */
export interface TestSet {
  /** Values that show what they are, by the name of their variable. */
  tokens: Record<string, string>;
  /** Where a token may stand. `%n` is its name, and `%v` its value. */
  settings: string[];
  /** Texts in which only the words around a value show what it is. The value stands between « and ». */
  inContext: Record<string, string>;
  /** Texts that have no credential. */
  harmless: string[];
}

export interface Case {
  format: string;
  text: string;
  /** What must not get out. */
  secret: string;
}

const [LOWER, DIGITS] = ['abcdefghijklmnopqrstuvwxyz', '0123456789'];
const UPPER = LOWER.toUpperCase();
const ALPHABETS: Record<string, string> = {
  w: LOWER + UPPER + DIGITS,
  u: `${LOWER + UPPER + DIGITS}-_`,
  b: `${LOWER + UPPER + DIGITS}+/`,
  a: LOWER + UPPER,
  l: LOWER + DIGITS,
  U: UPPER + DIGITS,
  B: `${UPPER}234567`,
  h: `${DIGITS}abcdef`,
  H: `${DIGITS}ABCDEF`,
  d: DIGITS,
  p: `${LOWER + UPPER + DIGITS}!#%^*-_`,
};
const WORDS = ['Maple', 'Harbor', 'Tiger', 'Winter', 'Copper', 'Falcon', 'Meadow', 'Rocket'];

/** `{h32}` is 32 chars of the alphabet `h`. `{64:text}` is the text in base64url. */
const fill = (template: string, random: Random): string =>
  template
    .replaceAll('{uuid}', '{h8}-{h4}-4{h3}-a{h3}-{h12}')
    .replaceAll('{jwt}', '{64:{"alg":"HS256","typ":"JWT"}}.{64:{"sub":"{d10}","iat":17{d8}}}.{u43}')
    .replace(/\{(BEGIN|END)([ A-Z]*)\}/g, (_, edge, kind) => `-----${edge}${kind} PRIVATE KEY-----`)
    .replaceAll('{word}', () => random.pick(WORDS))
    .replace(/\{([a-zA-Z])(\d+)\}/g, (_, name, length) =>
      Array.from({ length: Number(length) }, () => random.pick([...(ALPHABETS[name] as string)])).join(''),
    )
    .replace(/\{64:(\{[^}]*\}|[^}]*)\}/g, (_, text) => Buffer.from(text).toString('base64url'));

/** Each token in each setting, and each of the other texts as often. */
export function casesOf({ tokens, settings, inContext }: TestSet, seed: number): Case[] {
  const random = seededRandom(seed);
  const templates = settings.flatMap((setting) => [
    ...Object.entries(tokens).map(([name, token]) => [
      name,
      setting.replace('%n', name).replace('%v', () => (token.includes('«') ? token : `«${token}»`)),
    ]),
    ...Object.entries(inContext),
  ]);
  return templates.map(([format = '', template = '']) => {
    const [before, secret = '', after] = fill(template, random).split(/[«»]/);
    return { format, text: `${before}${secret}${after}`, secret };
  });
}

export function harmlessOf({ harmless }: TestSet, seed: number): string[] {
  const random = seededRandom(seed);
  return harmless.map((template) => fill(template, random));
}

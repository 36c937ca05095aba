import { type Secret, secretIn } from './secret.ts';
import { isKey, isPlaceholder, looksChosen, looksRandom, mayBePassword } from './values.ts';

/** A position where the syntax calls for a credential. */
interface Slot {
  kind: string;
  /** Every match has one of these. Most texts have none, and a search is quickest if it starts with a rare char. */
  cues: string[];
  /** The only group is the value, and ends the match. To stay fast, repeats are bounded or stop at the next match. */
  pattern: RegExp;
  isSecret(value: string): boolean;
}

const isRandom = (value: string) => looksRandom(value) && !isPlaceholder(value);
/** What may stand between the lines of a key: breaks, also those of JSON, and the marks of a quote, diff or comment. */
const GAP = String.raw`(?:[\s>│#"',|*-]|\\[rn]|<br>)`;
const KEY_HEADERS = String.raw`(?:${GAP}{1,40}(?:Proc-Type|DEK-Info|Version|Comment): [^\r\n\\]{1,80}){0,3}`;
const KEY_END = '-----END [A-Z ]{0,12}PRIVATE KEY(?: BLOCK)?-----';

const SLOTS: Slot[] = [
  {
    kind: 'URL_PASSWORD',
    cues: ['://'],
    pattern: /:\/\/[^\s:/?#"'`<>]{0,100}:(?!\d{2,5}[?#,])([^\s/"'`<>]{1,2000})(?=@[\w[])/g,
    isSecret: mayBePassword,
  },
  {
    kind: 'URL_TOKEN',
    cues: ['://'],
    pattern: /:\/\/([\w-]{20,300})(?=(?::[\w-]{0,20})?@[\w[])/g,
    isSecret: isRandom,
  },
  {
    kind: 'AUTHORIZATION_HEADER',
    cues: ['z', 'Z'],
    pattern: /authorization["'`\]]{0,2} ?[:=] ?["'`]?(?:[a-z-]{3,12} )?([\w+/=.~-]{12,9999})/gi,
    isSecret: isRandom,
  },
  {
    kind: 'PASSWORD',
    cues: ['-u'],
    pattern: /curl [^\r\n]{0,200}?(?<= )(?:-u|--user) ["']?[^\s:]{1,100}:([^\s"'`]{1,200})/g,
    isSecret: mayBePassword,
  },
  {
    kind: 'PASSWORD',
    cues: ['-p'],
    pattern: /mysql[^\r\n]{0,200}? -p["']?([^\s"'`]{1,200})/g,
    isSecret: looksChosen,
  },
  {
    kind: 'PASSWORD',
    cues: ['-p ', '-a '],
    pattern:
      /(?:(?:mongo\w{0,7}|(?:docker|podman) login) (?:[^\r\n]{0,200}? )?-p|redis-cli (?:[^\r\n]{0,200}? )?-a) ["']?([^\s"'`]{1,200})/g,
    isSecret: looksChosen,
  },
  { kind: 'PASSWORD', cues: [" BY '"], pattern: /IDENTIFIED BY '([^\s']{1,200})/g, isSecret: mayBePassword },
  { kind: 'PASSWORD', cues: ['-p'], pattern: /sshpass -p ?["']?([^\s"'`]{1,200})/g, isSecret: mayBePassword },
  {
    kind: 'PASSWORD',
    cues: ['/ '],
    pattern: /(?:[Ll]ogin|[Cc]redentials)\**: ?\** ?`?[\w.@+-]{1,60}`? \/ `?([^\s`]{1,200})/g,
    isSecret: looksChosen,
  },
  {
    kind: 'PASSWORD',
    cues: ['c auth', 'c Auth'],
    pattern: /[Bb]asic [Aa]uth\W{1,5}[\w.@-]{1,60}:([^\s"'`]{1,200})/g,
    isSecret: looksChosen,
  },
  {
    kind: 'KEY',
    cues: ['_A'],
    pattern: /_(?:AUTH|API) ?= ?["']?([\w+/=.-]{16,9999})/g,
    isSecret: isKey,
  },
  {
    kind: 'COOKIE',
    cues: ['Cookie: '],
    pattern: /Cookie: [\w.-]{0,30}(?:session|sid|SESS)\w{0,10}=([\w%.+/=-]{16,9999})/g,
    isSecret: isRandom,
  },
  {
    kind: 'PrivateKey',
    cues: ['BEGIN '],
    pattern: new RegExp(
      `-----BEGIN [A-Z ]{0,12}PRIVATE KEY(?: BLOCK)?-----${KEY_HEADERS}${GAP}{0,40}[\\w+/]{40,9999}=*(?:${GAP}{1,40}[\\w+/]{16,9999}=*){0,400}(?:(?:${GAP}{1,40}[\\w+/=]{1,15}){0,2}${GAP}{0,40}${KEY_END})?`,
      'g',
    ),
    isSecret: (key) => looksRandom(key.slice(Math.floor(key.length / 2) - 20)),
  },
];

/** Credentials in a URL, a header, a command or a PEM block. */
export const inSlots = (text: string): Secret[] =>
  SLOTS.filter(({ cues }) => cues.some((cue) => text.includes(cue))).flatMap(({ kind, pattern, isSecret }) =>
    [...text.matchAll(pattern)].map((match) => secretIn(kind, match)).filter(({ value }) => isSecret(value)),
  );

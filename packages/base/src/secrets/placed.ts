import { type Secret, secretIn } from './secret.ts';
import { isStandIn, looksChosen, looksRandom, mayBePassword } from './values.ts';

interface Place {
  kind: string;
  /** The only group is the value, and ends the match. To stay fast, repeats are bounded or stop at the next match. */
  pattern: RegExp;
  holds(value: string): boolean;
}

const isRandom = (value: string) => looksRandom(value) && !isStandIn(value);
/** What may stand between the lines of a key: breaks, also those of JSON, and the marks of a quote, diff or comment. */
const GAP = String.raw`(?:[\s>│#"',|*-]|\\[rn]|<br>)`;
const KEY_HEADERS = String.raw`(?:${GAP}{1,40}(?:Proc-Type|DEK-Info|Version|Comment): [^\r\n\\]{1,80}){0,3}`;
const KEY_END = '-----END [A-Z ]{0,12}PRIVATE KEY(?: BLOCK)?-----';

const PLACES: Place[] = [
  {
    kind: 'URL_PASSWORD',
    pattern: /:\/\/[^\s:/?#"'`<>]{0,100}:(?!\d{2,5}[?#,])([^\s/"'`<>]{1,2000})(?=@[\w[])/g,
    holds: mayBePassword,
  },
  { kind: 'URL_TOKEN', pattern: /:\/\/([\w-]{20,300})(?=(?::[\w-]{0,20})?@[\w[])/g, holds: isRandom },
  {
    kind: 'AUTHORIZATION_HEADER',
    pattern: /authorization["'`\]]{0,2} ?[:=] ?["'`]?(?:[a-z-]{3,12} )?([\w+/=.~-]{12,9999})/gi,
    holds: isRandom,
  },
  {
    kind: 'PASSWORD',
    pattern: /curl [^\r\n]{0,200}?(?<= )(?:-u|--user) ["']?[^\s:]{1,100}:([^\s"'`]{1,200})/g,
    holds: mayBePassword,
  },
  { kind: 'PASSWORD', pattern: /mysql[^\r\n]{0,200}? -p["']?([^\s"'`]{1,200})/g, holds: looksChosen },
  { kind: 'PASSWORD', pattern: /sshpass -p ?["']?([^\s"'`]{1,200})/g, holds: mayBePassword },
  {
    kind: 'PASSWORD',
    pattern: /(?:[Ll]ogin|[Cc]redentials)\**: ?\** ?`?[\w.@+-]{1,60}`? \/ `?([^\s`]{1,200})/g,
    holds: looksChosen,
  },
  {
    kind: 'COOKIE',
    pattern: /Cookie: [\w.-]{0,30}(?:session|sid|SESS)\w{0,10}=([\w%.+/=-]{16,9999})/g,
    holds: isRandom,
  },
  {
    kind: 'PrivateKey',
    pattern: new RegExp(
      `-----BEGIN [A-Z ]{0,12}PRIVATE KEY(?: BLOCK)?-----${KEY_HEADERS}${GAP}{0,40}[\\w+/]{40,9999}=*(?:${GAP}{1,40}[\\w+/]{16,9999}=*){0,400}(?:(?:${GAP}{1,40}[\\w+/=]{1,15}){0,2}${GAP}{0,40}${KEY_END})?`,
      'g',
    ),
    holds: (key) => looksRandom(key.slice(Math.floor(key.length / 2) - 20)),
  },
];

/** Values where the syntax calls for a credential: in a URL, a header, a command or a PEM block. */
export const placedIn = (text: string): Secret[] =>
  PLACES.flatMap(({ kind, pattern, holds }) =>
    [...text.matchAll(pattern)].map((match) => secretIn(kind, match)).filter(({ value }) => holds(value)),
  );

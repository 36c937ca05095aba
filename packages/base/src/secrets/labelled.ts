import { LABEL, LABEL_CUE, type Label } from './label.ts';
import type { Secret } from './secret.ts';
import { isKey, looksChosen, mayBePassword } from './values.ts';

const QUOTED = /[^\r\n"'`\\]{1,200}(?=\\?["'`])/y;
/** An unquoted value ends before the next field of a query or a connection string. */
const UNQUOTED = /(?:(?![&;][\w ]{1,20}=)[!#-&(-;=?-[\]-_a-{}~\u00c0-\u024f]){1,200}/y;
const REST = /[\w+/=.~%-]*/y;

const SECRET_QUALIFIER =
  /(?:api|access|secret|private|auth|account|admin|app|client|service|signing|encryption|master|licen[cs]e|subscription)[ _-]?$/i;
const VENDOR = /\b(?!(?:The|This|That|Host|Site|Project|Foreign|Object|Sort) )[A-Z][a-z]\w+ $/;
const PUBLIC_QUALIFIER = /(?:public|publishable|pub|cache|idempotency|primary|partition|page|next)[ _-]?$/i;
/** With one of these words after it, a label names something about the credential, and not the credential. */
const ABOUT_IT =
  /^(?:ids?|name|file|path|dir|ur[il]|ref|arn|hash|sha|md|digest|fingerprint|address|addr|mint|pub|public|length|len|size|type|format|algorithm|algo?|policy|regex|pattern|version|prefix|header|field|env|var|expiry|expires|ttl|at|commit|fix|build|branch|revision|cache)$/i;

const MAY_BE_NAME = /^[a-z\d/_.:-]+$|^\w*[A-Z][a-z]{3,}$|\//;

function matchAt(pattern: RegExp, text: string, offset: number): string {
  pattern.lastIndex = offset;
  return pattern.exec(text)?.[0] ?? '';
}

/** What follows a label must start a new word, unlike the end of "tokenizer". If it has a label itself, that one decides. */
function saysWhich(label: string, which: string): boolean {
  const startsWord = /^[\W_\d]/.test(which) || (/[a-z]$/.test(label) && /^[A-Z]/.test(which));
  const words = which.match(/[A-Z]?[a-z]+|[A-Z]+/g) ?? [];
  const isAboutIt = words.slice(which.includes(' ') ? -1 : 0).some((word) => ABOUT_IT.test(word));
  return startsWord && !isAboutIt && !words.some((word) => LABEL_CUE.exec(word)?.[0] === word);
}

const isVariable = ({ word, sign }: Label) => /^[A-Z_]+$/.test(word) && (sign === '=' || sign === '?=');

/** Alone, "pass" is a verb and "pwd" a directory. They count only as in `DB_PASS`, `pwd=` or after a user's name. */
function announcesPassword({ word, sign }: Label, before: string): boolean {
  if (/^passe$/i.test(word)) return / de $/i.test(before);
  if (!/^(?:pass|pwd?)$/i.test(word) || before.endsWith('_')) return true;
  const isAlone = !/\w$/.test(before);
  return (
    isAlone && (sign === '=' || (sign === ':' && (/^pw$/i.test(word) || /\b(?:user|login)/i.test(before))))
  );
}

function isPassword(label: Label, value: string): boolean {
  const { word, which, sign, weakSign, nextLine, quote } = label;
  const isPhraseLabel = isVariable(label) || (/phrase/i.test(word) && (sign || /[ -]/.test(value)));
  const mayBePhrase = isPhraseLabel && !which && quote && quote !== '`';
  if (mayBePhrase || value.includes(' ')) return Boolean(mayBePhrase) && mayBePassword(value);
  if (isKey(value)) return true;
  if (isVariable(label) && !which) return mayBePassword(value);
  // With no `=`, `:` or quote right after the label, the next word may just be a path or a name.
  if ((!sign || sign === '|') && !weakSign && !quote && /[/_.-]/.test(value)) return false;
  const isFarOff = weakSign || nextLine || (which?.includes(' ') && !sign);
  return looksChosen(value) && !(isFarOff && MAY_BE_NAME.test(value));
}

function kindOf(label: Label, before: string, value: string): string | undefined {
  const { word, password, token, which, sign, weakSign } = label;
  if (which && !saysWhich(word, which)) return undefined;
  if (weakSign === 'to ' && !/\b(?:(?:re)?set|changed?|rotated?|updated?) /i.test(before)) return undefined;
  if (password) return announcesPassword(label, before) && isPassword(label, value) ? 'PASSWORD' : undefined;
  const isInArn = /\d{12}:$/.test(before);
  if (/^secret$/i.test(word))
    return (isKey(value) && !isInArn) || (isVariable(label) && looksChosen(value)) ? 'SECRET' : undefined;
  if (!isKey(value)) return undefined;
  if (token) return PUBLIC_QUALIFIER.test(before) ? undefined : 'TOKEN';
  const isQueryParameter = sign === '=' && /[?&]$/.test(before);
  if (/^sig$/i.test(word)) return isQueryParameter ? 'URL_SIGNATURE' : undefined;
  // A key for a cache or a table says so. One that stands alone, and is long, is more likely a credential.
  const isLongAndAlone = /(?:^|[,;*-] ?)$/.test(before) && /^\w{32,}$/.test(value);
  const isSecret =
    isLongAndAlone ||
    SECRET_QUALIFIER.test(before) ||
    VENDOR.test(before) ||
    isVariable(label) ||
    isQueryParameter;
  return isSecret && !PUBLIC_QUALIFIER.test(before) ? 'KEY' : undefined;
}

/** Values that follow a word such as "password" or "token". */
export function labelledIn(text: string): Secret[] {
  const secrets: Secret[] = [];
  LABEL.lastIndex = 0;
  for (let match = LABEL.exec(text); match; match = LABEL.exec(text)) {
    const [label, offset] = [match.groups as Label, LABEL.lastIndex];
    const quoted = label.quote ? matchAt(QUOTED, text, offset) : '';
    const start = quoted || matchAt(UNQUOTED, text, offset).replace(/[.,;:)\]}*]{1,4}$/, '');
    const before = text.slice(Math.max(match.index - 40, 0), match.index);
    const kind = kindOf(label, before.slice(before.lastIndexOf('\n') + 1), start);
    if (!kind) {
      LABEL.lastIndex = match.index + label.word.length;
      continue;
    }
    const value = start.length > 190 ? start + matchAt(REST, text, offset + start.length) : start;
    secrets.push({ kind, value, offset });
    LABEL.lastIndex = offset + value.length;
  }
  return secrets;
}

import type { Secret } from './secret.ts';
import { isKey, looksChosen, mayBePassword } from './values.ts';

const LABEL_WORDS =
  'pass(?:word|wd|phrase|wort)?|pwd|secret|token|key(?:_base)?|cred(?:entials?|s)|sig|bearer|密码|密钥|パスワード|비밀번호|пароль';
export const LABEL_CUE = new RegExp(LABEL_WORDS, 'i');
/** Says which of several it is, as in `TOKEN_PROD=` or "key for staging:". */
const SUFFIX = String.raw`(?:([\w-]{0,23}[a-z\d]| for [\w -]{1,24})(?=["'\x60*]{0,3} ?[=:]))?`;
/** An assignment, a default in code, a table cell's border, the end of an XML tag, or the next argument or attribute. */
const SIGN = String.raw`=>|[:?]=|\|\||\?\?|[=:：|>]|(?<=["']),(?= ?["'])|(?<=" )value=`;
const SEPARATOR = String.raw`["'\x60*_\]\\]{0,3}(?:[ \t]{0,40}(${SIGN})(?:\*\*|__)?[ \t]{0,40}| (?:is:? |was )?)`;
const LABEL = new RegExp(
  String.raw`(${LABEL_WORDS})${SUFFIX}${SEPARATOR}(?:\*\*)?\\?(["'\x60]?)(?=[!-~])`,
  'gi',
);
/** With one of these words, a suffix names something about the credential, and not the credential. */
const ABOUT_IT =
  /^(?:ids?|name|file|path|dir|ur[il]|ref|arn|hash|sha|md|digest|fingerprint|address|addr|mint|pub|public|length|len|size|type|format|algorithm|algo?|policy|regex|pattern|version|prefix|header|field|env|var|expiry|expires|ttl|at|commit|cache)$/i;

const QUOTED = /[^\r\n"'`\\]{1,200}(?=\\?["'`])/y;
/** An unquoted value ends before the next field of a query or a connection string. */
const UNQUOTED = /(?:(?![&;][\w ]{1,20}=)[!#-&(-;=?-[\]-_a-{}~\u00c0-\u024f]){1,200}/y;
const REST = /[\w+/=.~%-]*/y;

const NAME_BEFORE = /[\w -]{0,24}$/;
const SECRET_QUALIFIER =
  /(?:api|access|secret|private|auth|account|admin|app|client|service|signing|encryption|master|licen[cs]e|subscription)[ _-]?$/i;
const PUBLIC_QUALIFIER = /(?:public|publishable|pub|cache|idempotency|primary|partition|page|next)[ _-]?$/i;

function matchAt(pattern: RegExp, text: string, offset: number): string {
  pattern.lastIndex = offset;
  return pattern.exec(text)?.[0] ?? '';
}

/** A suffix starts a new word, unlike the end of "tokenizer". If it has a label itself, that label decides. */
function saysWhich(label: string, suffix: string): boolean {
  const startsWord = /^[\W_\d]/.test(suffix) || (/[a-z]$/.test(label) && /^[A-Z]/.test(suffix));
  const words = suffix.match(/[A-Z]?[a-z]+|[A-Z]+/g) ?? [];
  return startsWord && !words.some((word) => ABOUT_IT.test(word)) && !LABEL_CUE.test(suffix);
}

function kindOf(
  { 1: word = '', 2: suffix, 3: sign, 4: quote, index, input }: RegExpExecArray,
  value: string,
) {
  if (suffix && !saysWhich(word, suffix)) return undefined;
  const isKeyValue = isKey(value);
  // After a comma there may just be the next name of a list.
  const mayLabelPassword = sign !== ',' && /^(?:p|secret|[^a-z])/i.test(word);
  if (!isKeyValue && !mayLabelPassword) return undefined;
  const before = NAME_BEFORE.exec(input.slice(Math.max(index - 24, 0), index))?.[0] ?? '';
  const isVariable = /^[A-Z_]+$/.test(word) && (sign === '=' || sign === '?=');
  const isQueryParameter = sign === '=' && /[?&]/.test(input[index - 1] ?? '');
  switch (word.toLowerCase()) {
    case 'sig':
      return isQueryParameter ? 'URL_SIGNATURE' : undefined;
    case 'key': {
      const isSecret = SECRET_QUALIFIER.test(before) || isVariable || isQueryParameter;
      return isSecret && !PUBLIC_QUALIFIER.test(before) ? 'KEY' : undefined;
    }
    case 'token':
    case 'bearer':
    case 'key_base':
    case 'creds':
    case 'credential':
    case 'credentials':
      return PUBLIC_QUALIFIER.test(before) ? undefined : 'TOKEN';
    case 'secret':
      return isKeyValue || (isVariable && looksChosen(value)) ? 'SECRET' : undefined;
    // Alone, "pass" is a verb and "pwd" a directory. They count only as in `DB_PASS` or `pwd=`.
    case 'pass':
    case 'pwd': {
      const isAssignedAlone = sign === '=' && !/\w$/.test(before);
      if (!before.endsWith('_') && !isAssignedAlone) return undefined;
    }
  }
  if (value.includes(' ')) {
    const mayBePhrase = (isVariable || /phrase/i.test(word)) && sign && !suffix && quote !== '`';
    return mayBePhrase && mayBePassword(value) ? 'PASSWORD' : undefined;
  }
  // With no `=`, `:` or quote after the label, the next word may just be a path or a name.
  const isInDoubt = (!sign || sign === '|') && !quote && /[/_.-]/.test(value);
  const isPassword = isVariable && !suffix ? mayBePassword(value) : !isInDoubt && looksChosen(value);
  return isKeyValue || isPassword ? 'PASSWORD' : undefined;
}

/** Values that follow a word such as "password" or "token". */
export function labelledIn(text: string): Secret[] {
  const secrets: Secret[] = [];
  LABEL.lastIndex = 0;
  for (let label = LABEL.exec(text); label; label = LABEL.exec(text)) {
    const offset = LABEL.lastIndex;
    const quoted = label[4] ? matchAt(QUOTED, text, offset) : '';
    const start = quoted || matchAt(UNQUOTED, text, offset).replace(/[.,;:)\]}*]{1,4}$/, '');
    const kind = kindOf(label, start);
    if (!kind && label[2]) LABEL.lastIndex = label.index + 1;
    if (!kind) continue;
    const value = start.length > 190 ? start + matchAt(REST, text, offset + start.length) : start;
    secrets.push({ kind, value, offset });
    LABEL.lastIndex = offset + value.length;
  }
  return secrets;
}

import type { Secret } from './secret.ts';
import { isKey, looksChosen, mayBePassword } from './values.ts';

export const LABEL_WORDS =
  'pass(?:word|wd|phrase|wort)?|pwd|secret|token|key(?:_base)?|credentials?|sig|bearer|密码|密钥|パスワード|비밀번호|пароль';
/** What joins a label to its value: an assignment, a table cell's border, the end of an XML tag, or a space. */
const SEPARATOR = String.raw`["'\x60*_\]\\]{0,3}(?:[ \t]{0,40}(=>|:=|[=:：|>])(?:\*\*|__)?[ \t]{0,40}| (?:is:? |was )?)`;
const LABEL = new RegExp(String.raw`(${LABEL_WORDS})${SEPARATOR}(?:\*\*)?\\?(["'\x60]?)(?=[!-~])`, 'gi');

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

function kindOf({ 1: word = '', 2: sign, 3: quote, index, input }: RegExpExecArray, value: string) {
  const isKeyValue = isKey(value);
  const mayLabelPassword = /^(?:p|secret|[^a-z])/i.test(word);
  if (!isKeyValue && !mayLabelPassword) return undefined;
  const before = NAME_BEFORE.exec(input.slice(Math.max(index - 24, 0), index))?.[0] ?? '';
  const isVariable = /^[A-Z_]+$/.test(word) && sign === '=';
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
    const mayBePhrase = (isVariable || /phrase/i.test(word)) && sign && quote !== '`';
    return mayBePhrase && mayBePassword(value) ? 'PASSWORD' : undefined;
  }
  // With no `=`, `:` or quote after the label, the next word may just be a path or a name.
  const isInDoubt = (!sign || sign === '|') && !quote && /[/_.-]/.test(value);
  const isPassword = isVariable ? mayBePassword(value) : !isInDoubt && looksChosen(value);
  return isKeyValue || isPassword ? 'PASSWORD' : undefined;
}

/** Values that follow a word such as "password" or "token". */
export function labelledIn(text: string): Secret[] {
  const secrets: Secret[] = [];
  LABEL.lastIndex = 0;
  for (let label = LABEL.exec(text); label; label = LABEL.exec(text)) {
    const offset = LABEL.lastIndex;
    const quoted = label[3] ? matchAt(QUOTED, text, offset) : '';
    const start = quoted || matchAt(UNQUOTED, text, offset).replace(/[.,;:)\]}*]{1,4}$/, '');
    const kind = kindOf(label, start);
    if (!kind) continue;
    const value = start.length > 190 ? start + matchAt(REST, text, offset + start.length) : start;
    secrets.push({ kind, value, offset });
    LABEL.lastIndex = offset + value.length;
  }
  return secrets;
}

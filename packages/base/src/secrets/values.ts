// These checks tell a real secret from a name, a path or a placeholder. Most look only at a value's start, so that
// their cost is fixed.
const JUDGED_CHARS = 100;

const PIECE = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g;
const PLACEHOLDER =
  /^(?:[<[{(/\\]|[.~]+\/|\$[\w:.]+$|\$[A-Z_]{2}|%\w+%$|@[\w-]+\/)|\$[{(]|\{\{|\*{3}|\.{3}|x{5}|X{5}|0{8}|abcdef(?:g|123)|1234567|EXAMPLE|(?<![A-Za-z])(?:[Yy]our|YOUR|[Ee]xample|[Pp]laceholder|[Rr]edacted|REDACTED|dummy|fake|sample|change[-_]?me|CHANGE_?ME|here|HERE)(?![a-z])/;
/** A value made only of these words is a default or a description, and not a secret. */
const USUAL_WORD =
  /^(?:my|the|a|an|some|super|very|new|old|strong|secure|random|test|testing|dev|demo|local|default|admin|root|user|guest|db|app|api|key|token|secret|pass|passwd|password|pwd|pw|value|string|postgres|mysql|redis|true|false|enabled|disabled|null|none|undefined|required|optional|abc|xyz|foo|bar|xxx|1|12|123|1234|12345|123456)$/i;
/** A function call, a URL, a property, a file or a variable's name. */
const REFERENCE =
  /^[\w.]+[([]|^\w+:\/\/|^arn:|^[A-Za-z_][\w/-]*(?:\??\.[A-Za-z_][A-Za-z_]*\d?)+!?$|^[A-Z][A-Z\d]*(?:_[A-Z\d]+)+$/;

const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;
/** The address of a token on a blockchain. */
const ADDRESS = /^0x[\da-f]{40}$/i;

const count = (text: string, pattern: RegExp) => text.match(pattern)?.length ?? 0;

export const isPlaceholder = (value: string): boolean => PLACEHOLDER.test(value.slice(0, JUDGED_CHARS));

const isReference = (value: string): boolean => REFERENCE.test(value.slice(0, JUDGED_CHARS));

/** Whether the value switches between lower case, capitals and digits more often than names do. */
export function looksRandom(value: string): boolean {
  const start = value.slice(0, JUDGED_CHARS);
  const pieces = count(start, PIECE);
  const turns = pieces - count(start, /[A-Za-z\d]+/g);
  const hasShortPieces = count(start, /[A-Za-z\d]/g) < pieces * 4.5;
  return (
    (turns >= Math.max(3, start.length / 10) && hasShortPieces) || count(start, /[a-z]\d+(?=[a-z])/g) >= 2
  );
}

/** Stricter than `looksRandom`: both cases occur, in pieces too short for any name. */
export const looksLikeNoise = (value: string): boolean =>
  count(value, /[a-z]/g) >= 5 && count(value, /[A-Z]/g) >= 5 && value.length < count(value, PIECE) * 3;

/** The loose test, for where only a password can stand. Even an ordinary word counts. */
export function mayBePassword(value: string): boolean {
  const start = value.slice(0, JUDGED_CHARS);
  return (
    start.length >= 4 &&
    !isPlaceholder(start) &&
    !isReference(start) &&
    (start.match(PIECE) ?? []).some((piece) => !USUAL_WORD.test(piece))
  );
}

/** The strict test for a password, for where an ordinary word or a hash's name, such as `argon2id`, could also stand. */
export const looksChosen = (value: string): boolean =>
  value.length >= 6 &&
  mayBePassword(value) &&
  !/^(?:argon2|bcrypt|varchar|(?:min|max|see)[-=\d]|issue#|pbkdf2|sha-?\d|base\d\d|utf-?\d|aes-?\d|oauth2|1password|\d+[-+]?(?:char|digit|bit))/i.test(
    value,
  ) &&
  (looksRandom(value) || (/[A-Za-z]{2}/.test(value) && /\d|[!#%^@]./.test(value)));

/** The test for a value that is labelled as a key or a token. */
export const isKey = (value: string): boolean =>
  value.length >= 16 &&
  /^[\w+/=.~%:-]+$/.test(value) &&
  !isPlaceholder(value.replace(/^\//, '')) &&
  !isReference(value) &&
  !ADDRESS.test(value) &&
  (looksRandom(value) || UUID.test(value));

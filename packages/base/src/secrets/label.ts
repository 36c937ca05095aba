// The words that announce a credential, and what may stand between them and its value.

const PASSWORD = 'pass(?:word|wd|phrase|wort|e)?|pwd?|contraseña|senha|密码|密钥|パスワード|비밀번호|пароль';
const TOKEN = 'token|key_base|cred(?:entials?|s)|bearer|令牌|トークン|APIキー|토큰|токен|API.ключ';
export const LABEL_CUE = new RegExp(`${PASSWORD}|${TOKEN}|secret|key|sig`, 'i');

const CLOSE = String.raw`["'\x60*_\]\\]{0,3}`;
const SPACE = String.raw`[ \t]{0,40}`;
const IS = '(?:is(?::| now)?|was|ist|est?)';
/** Says which of several it is, as in `TOKEN_PROD=`, "key (staging):" or "password for the database is". */
const WHICH = [
  String.raw`[\w-]{0,23}[a-z\d](?=${CLOSE} ?[=:])`,
  String.raw`${CLOSE} \([\w ,.-]{1,30}\)(?=${CLOSE} ?[=:—–→])`,
  String.raw`${CLOSE} (?:for|of|on) [\w -]{1,30}?(?=${CLOSE}(?: ?[=:]| is ))`,
  String.raw` [^\r\n"\x60|]{1,50}?(?= ${IS} ["\x60])`,
].join('|');
/** An assignment, a default in code, a table cell's border, the end of an XML tag, or a field named `value`. */
const SIGN = String.raw`=>|[:?]=|: ?str(?:ing)? =|\|\||\?\?|[=:：|>]|,?\s{0,40}["']?(?:--)?value["']?[=: ]|--body `;
/** These often have something else after them. */
const WEAK_SIGN = `[—–→]|->|- |(?<=["']),(?= ?["'])|(?<= )to `;
const NEXT_LINE = String.raw`(?<=[:：]\W{0,3})\r?\n\s{0,40}(?:\x60{3}\w{0,10}\r?\n${SPACE})?`;

export const LABEL = new RegExp(
  [
    `(?<word>(?<password>${PASSWORD})|(?<token>${TOKEN})|secret|key|sig)(?<which>${WHICH})?${CLOSE}`,
    String.raw`(?:${SPACE}(?:(?<sign>${SIGN})|(?<weakSign>${WEAK_SIGN}))(?:\*\*|__)?${SPACE}| (?:${IS} )?)`,
    String.raw`(?<nextLine>${NEXT_LINE})?(?:\*\*)?\\?(?<quote>["'\x60]?)(?=[!-~])`,
  ].join(''),
  'gi',
);

export type Label = Partial<
  Record<'password' | 'token' | 'which' | 'sign' | 'weakSign' | 'nextLine', string>
> & {
  word: string;
  quote: string;
};

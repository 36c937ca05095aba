import { type Secret, secretIn } from './secret.ts';
import { isPlaceholder, looksRandom } from './values.ts';

/**
 * Formats that secretlint lacks. A long repeat comes only at a pattern's end, or where a run starts, so that no text is
 * read many times. Long repeats are bounded, since V8 overflows its stack on a run of megabytes.
 */
const FORMATS = {
  CLAUDE_OAUTH_TOKEN: /sk-ant-o[ar]t\d\d-[\w-]{80,9999}/,
  GOOGLE_KEY: /(?:AIza|GOCSPX-|ya29\.|1\/\/0)[\w-]{28,9999}/,
  AWSAccessKeyID: /A[KS]IA[A-Z2-7]{16}(?![A-Za-z\d])/,
  AZURE_KEY: /[\w~.-]{3}\dQ~[\w~.-]{31,9999}|[A-Za-z\d]{52}JQQJ9\w{23,9999}/,
  GITLAB_TOKEN: /gl(?:pat|rt|dt|ft|cbt|imt|oas|ptt|soat|agent)-[\w-]{20,9999}(?:\.\w\w\.\w+)?/,
  SLACK_TOKEN: /x(?:app|ox[a-z])-\d[\w-]{20,9999}/,
  ATLASSIAN_TOKEN: /AT[AC]TT3[\w=-]{100,9999}/,
  TELEGRAM_TOKEN: /(?:bot)?\d{8,12}:AA[\w-]{32,9999}/,
  DISCORD_TOKEN: /[MNO][\w-]{23,27}\.[\w-]{6}\.[\w-]{27,9999}/,
  WEBHOOK: /discord(?:app)?\.com\/api\/webhooks\/\d{17,20}\/([\w-]{60,9999})/,
  JWT: /(?<![\w-])[\w-]{0,12}?eyJ[\w-]{8,9999}\.[\w-]{8,9999}\.[\w-]{16,9999}/,
  VENDOR_KEY: new RegExp(
    [
      // Keys with a short body or only one case, which `PREFIXED` would take for ids.
      /(?:sk-or-v1-|do[opr]_v1_|sbp_|sntry[us]_|rubygems_|lsv2_(?:pt|sk)_|whsec_|sq0(?:atp|csp)-|PMAK-|NRAK-|sb_secret_|dp\.(?:pt|st|sa|ct)\.|AGE-SECRET-KEY-1)[\w-]{22,9999}/,
      /(?:fm[12][ar]?_|pypi-Ag)[\w+/=-]{60,9999}/,
      /(?:fw_|rnd_|napi_|bkua_|sq[uap]_|CCIPAT_|HRKU-|xkeysib-|xsmtpsib-|sha256~|sk-lf-|pat-(?:na|eu)\d-)[\w-]{24,9999}/,
      /(?:fc|pul)-[\da-f]{32,40}(?![A-Za-z\d])/,
      /(?:ATBB\w{32}|cio\w{32}|oy2\w{43}|AKCp\w{69}|LTAI\w{20})(?![A-Za-z\d])/,
      /(?:EAA|sl\.(?:u\.)?)[\w-]{130,9999}/,
      /dt0[a-z]\d\d\.\w{24}\.\w{64}/,
      /sk\.eyJ[\w-]{20,300}\.[\w-]{22}/,
      /SG\.[\w-]{22}\.[\w-]{43,9999}/,
      /SK[\da-f]{32}(?![A-Za-z\d])/,
      /[\da-f]{32}-us\d\d?(?![A-Za-z\d])/,
      /pat[A-Za-z\d]{14}\.[\da-f]{64}/,
      /[A-Za-z\d]{14}\.atlasv1\.[\w=-]{60,9999}/,
      /re_[A-Za-z\d]{8}_[A-Za-z\d]{24}/,
    ]
      .map(({ source }) => source)
      .join('|'),
  ),
};
const PATTERNS = Object.entries(FORMATS).map(
  ([kind, { source }]) => [kind, new RegExp(`(?<![A-Za-z\\d])(?:${source})`, 'g')] as const,
);

/** How most vendors now make keys: a short prefix, then a long random body. In a path, that is an id. */
const PREFIXED = /(?<![\w/+.-])_?((?:[a-z][a-z\d]{1,9}[_-]){1,3})([\w-]{20,9999})/g;
const SAYS_KEY = /(?:^|[_-])(?:[a-z]?sk|pat|key|api|secret|token|tkn)[_-]/;
const SAYS_ID = /^(?:sha\d+|md5|h1|cs|id|msg|req|toolu|call|resp|session|file|run)[_-]/;

function isPrefixedKey({ 1: prefix = '', 2: body = '' }: RegExpExecArray): boolean {
  const longest = body.split(/[_-]/).reduce((a, b) => (b.length > a.length ? b : a));
  if (longest.length < 9 || !looksRandom(longest) || !looksRandom(body) || isPlaceholder(body)) return false;
  if (SAYS_KEY.test(prefix)) return true;
  return body.length >= 32 && /[A-Z]/.test(longest) && /[a-z]/.test(longest) && !SAYS_ID.test(prefix);
}

/** Tells a key from an identifier that only starts like one. */
const isJumbled = (body: string) => looksRandom(body) || /[A-Z\d]{12}|[a-f\d]{12}/.test(body);

/** Secrets in the formats above, which need no label to be recognised. */
export const tokensIn = (text: string): Secret[] => [
  ...PATTERNS.flatMap(([kind, pattern]) =>
    [...text.matchAll(pattern)]
      .map((match) => secretIn(kind, match))
      .filter(({ value }) => !isPlaceholder(value) && isJumbled(value.slice(4))),
  ),
  ...[...text.matchAll(PREFIXED)]
    .filter(isPrefixedKey)
    .map(({ 0: value, index }) => ({ kind: 'PREFIXED_KEY', value, offset: index })),
];

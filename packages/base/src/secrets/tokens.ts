import { type Secret, secretIn } from './secret.ts';
import { isPlaceholder, looksLikeNoise, looksRandom } from './values.ts';

/**
 * Formats that secretlint lacks. A long repeat comes only at a pattern's end, or where a run starts, so that no text is
 * read many times. Long repeats are bounded, since V8 overflows its stack on a run of megabytes.
 */
const FORMATS = {
  CLAUDE_OAUTH_TOKEN: /sk-ant-o[ar]t\d\d-[\w-]{80,9999}/,
  GOOGLE_KEY: /(?:AIza|GOCSPX-|ya29\.|1\/\/0)[\w-]{28,9999}/,
  AWSAccessKeyID: /A[KS]IA[A-Z2-7]{16}(?![A-Za-z\d])/,
  AZURE_KEY: /[\w~.-]{3}\dQ~[\w~.-]{31,9999}|[A-Za-z\d]{52}JQQJ9\w{23,9999}/,
  GITLAB_TOKEN: /gl(?:pat|rt|dt|ft|cbt|imt|oas|ptt|soat|agent|ffct)-[\w-]{20,9999}(?:\.\w\w\.\w+)?/,
  SLACK_TOKEN: /(?:xoxe\.)?x(?:app|ox[a-z])-\d[\w-]{20,9999}/,
  ATLASSIAN_TOKEN: /AT[AC]TT3[\w=-]{100,9999}/,
  TELEGRAM_TOKEN: /(?:bot)?\d{8,12}:AA[\w-]{32,9999}/,
  DISCORD_TOKEN: /[MNO][\w-]{23,27}\.[\w-]{6}\.[\w-]{27,9999}/,
  WEBHOOK:
    /(?:discord(?:app)?\.com\/api\/webhooks\/\d{17,20}|hooks\.slack\.com\/(?:triggers|workflows)|IncomingWebhook)\/([\w/-]{32,9999})/,
  JWT: /(?<![\w-])[\w-]{0,12}?eyJ[\w-]{8,9999}\.[\w-]{8,9999}\.[\w-]{16,9999}/,
  VENDOR_KEY: new RegExp(
    [
      // Keys with a short body or only one case, which `PREFIXED` would take for ids.
      /(?:sk-or-v1-|do[opr]_v1_|sbp_|sntry[us]_|rubygems_|lsv2_(?:pt|sk)_|whsec_|sq0(?:atp|csp)-|PMAK-|NRAK-|sb_secret_|dp\.(?:pt|st|sa|ct)\.|AGE-SECRET-KEY-1)[\w-]{22,9999}/,
      /(?:fm[12][ar]?_|pypi-Ag|ABSK|eyJrIjoi|bedrock-api-key-|sntrys_|v1\.0-[\da-f]{24}-)[\w+/=-]{60,9999}/,
      /(?:fw_|rnd_|napi_|bkua_|sq[uap]_|CCIPAT_|HRKU-|xkeysib-|xsmtpsib-|sha256~|sk-lf-|pat-(?:na|eu)\d-)[\w-]{24,9999}/,
      /(?:CLOJARS_|dnkey-|FLWSECK[_-]|rdme_|sgp_|shippo_|s-s4t2|access-(?:sandbox|production)-|AQVN|4b1d(?=\w*[G-Z]))[\w-]{35,9999}/,
      /(?:GR1348941|sm_[aps]at_|A3-(?=[A-Z\d]{6}-)|API-(?=[A-Z\d]{26}))[\w-]{16,9999}/,
      /(?:sc|ext|scauth|authress)_\w{5,30}\.\w{4,6}\.acc[_-][\w-]{10,32}\.[\w+/=-]{30,9999}/,
      /[ps]at\.[\w-]{22}\.\w{24}\.\w{20}/,
      /\w{6}_\w{29}_mmk/,
      /A{21}[\w%]{80,9999}/,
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

/** A key of no known form. Ids and addresses are shorter, and hashes have only one case or say what they are. */
const LONG_RUN = /(?<![\w/+.,%#-])[\w+/-]{48,9999}={0,2}/g;
const SAYS_PUBLIC =
  /(?:ssh-\w+|ecdsa-[\w-]+|pub(?:lic)?[ _-]?key|fingerprint|signature|hash|sha\d*|h1|integrity|checksum|digest|cursor|(?:page|next)[ _-]?token|cert\w*|(?<![a-z])(?:id|tx|p)|base64)\W{1,5}$/i;
const PATH = /^[a-z][a-z_-]+\//;
/** The signature of a transaction on Solana. */
const BASE58 = /^[1-9A-HJ-NP-Za-km-z]{86,88}$/;
const LINE_OF_BLOCK = /^\r?\n[ \t>]*[\w+/=]{16}|[\w+/]{16}\r?\n[ \t>]*$/;

function isLongKey({ 0: run, index, input }: RegExpExecArray): boolean {
  if (!looksLikeNoise(run.slice(-48)) || isPlaceholder(run)) return false;
  if ([SAYS_ID, PATH, BASE58].some((pattern) => pattern.test(run))) return false;
  const before = input.slice(Math.max(index - 40, 0), index);
  const after = input.slice(index + run.length, index + run.length + 40);
  return !SAYS_PUBLIC.test(before) && ![before, after].some((side) => LINE_OF_BLOCK.test(side));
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
  ...[...text.matchAll(LONG_RUN)].filter(isLongKey).map((match) => secretIn('RANDOM_KEY', match)),
];

/** Words that match only whole, in scripts that put spaces between words. @param {string[]} words */
const whole = (words) => `(?<![\\p{L}\\p{N}])(?:${words.join('|')})(?![\\p{L}\\p{N}])`;

const RULE_HEADING = new RegExp(
  `${whole([
    "rules?|boundar(?:y|ies)|safety|red[ -]?(?:lines?|flags?)|non[ -]?negotiables?|mandatory|guardrails?|do(?: not|n['’]?ts?)",
    'never|must|constraints?|restrictions?|prohibit\\p{L}+|forbidden|off[ -]limits|hard (?:limits?|stops?|lines?|nos?)',
    'privacy|security|critical|invariants?|commandments?|laws?|taboos?|not to do|ask first|approvals?',
    'правил\\p{L}*|запре[тщ]\\p{L}*|границ\\p{L}*|безопасност\\p{L}*|ограничени\\p{L}*|красн\\p{L}+ лини\\p{L}+|нельзя|обязательно',
    'reglas?|límites|prohibid\\p{L}+|líneas rojas|seguridad|regras?|segurança|règles?|limites|interdi\\p{L}+|sécurité',
    '\\p{L}*regeln?|grenzen|verbot\\p{L}*|rote linien|sicherheit|regol[ae]|divieti|zasady|zakaz\\p{L}*',
  ])}|铁律|鐵律|[红紅][线線]|底[线線]|禁[止忌令]|[规規][则則]|边界|邊界|安全|必[须須]|[约約]束|ルール|厳守|制約|境界|鉄則|규칙|금지|필수|[❌🚫⛔]`,
  'iu',
);

const RULE_WORDING = new RegExp(
  `${whole([
    "never|must(?:n['’]t)?|(?:shall|may|should) not|shouldn['’]t|do(?: not|n['’]t)(?! (?:know|think|have|need|exist))",
    'forbidden|prohibited|not (?:allowed|permitted)|off[ -]limits|mandatory|non[ -]?negotiable|no exceptions?',
    'under no circumstances?|at all times|(?:ask|confirm|check) (?:\\p{L}+ ){0,3}(?:first|before)|refuse',
    "(?:without|needs?|requires?|only with|only after|get) (?:[\\p{L}'’]+ ){0,3}(?:approval|permission|consent|confirmation|sign-off|asking)",
    '(?<=^|[.:;!*_>-]\\s{0,3}|(?:you|I|we|and) )always',
    '(?<=^|[.:;!*_>-]\\s{0,3})(?:avoid|no(?= [\\p{L} ]{3,40}(?:unless|without|until|except)))',
    'никогда|нельзя|запрещ\\p{L}+|обязательно|обязана?|ни в коем случае|всегда|не \\p{L}+(?:ай|яй|уй|йте|ите|ть)',
    'nunca|jamás|prohibido|siempre|no debes|proibido|jamais|sempre|interdit|toujours|ne dois pas',
    'niemals|nie|verboten|immer|auf keinen fall|darfst? (?:\\p{L}+ ){0,4}nicht|vietato|non devi|nigdy|zawsze',
  ])}|[绝絕]不|[绝絕][对對]|永不|永[远遠]|禁止|[严嚴]禁|不[得要许許准可能]|必[须須]|[务務]必|勿|決して|必ず|厳禁|てはいけ|てはなら|ないこと|ないで|절대|금지|반드시|마세요|마라|[❌🚫⛔]`,
  'imu',
);

/** Whether everything under this heading is a hard rule. @param {string} heading */
export const isRuleHeading = (heading) => RULE_HEADING.test(heading);

/** Whether this text forbids or demands something. @param {string} text */
export const soundsLikeRule = (text) => RULE_WORDING.test(text);

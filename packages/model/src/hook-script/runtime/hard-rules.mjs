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
    'restricciones|obligatori[oa]s?|restrições|obrigatóri[oa]s?|proibi\\p{L}+|contraintes|obligatoires?|pflicht|vincoli',
    'regels|regler|pravidla|kurallar\\p{L}*|yasak\\p{L}*|aturan|larangan|quy tắc|bắt buộc|заборон\\p{L}*|قواعد|قوانین|כללים|नियम',
  ])}|铁律|鐵律|[红紅][线線]|底[线線]|禁[止忌令]|[规規][则則]|边界|邊界|安全|必[须須]|[约約]束|ルール|厳守|制約|境界|鉄則|規約|必須|강제|제약|규칙|금지|필수|กฎ|ข้อห้าม|[❌🚫⛔]`,
  'iu',
);

const RULE_WORDING = new RegExp(
  `${whole([
    "never|must(?:n['’]t)?|(?:shall|may|should) not|shouldn['’]t|do(?: not|n['’]t)(?! (?:know|think|have|need|exist))",
    'forbidden|prohibited|not (?:allowed|permitted)|off[ -]limits|mandatory|non[ -]?negotiable|no exceptions?',
    'under no circumstances?|at all times|(?:ask|confirm|check) (?:\\p{L}+ ){0,3}(?:first|before)|(?<!to )refuse',
    "(?:without|needs?|requires?|only with|only after|get) (?:[\\p{L}'’]+ ){0,3}(?:approval|permission|consent|confirmation|sign-off|asking)",
    '(?<=^|[.:;!*_>-]\\s{0,3}|(?:you|I|we|and) )always',
    '(?<=^|[.:;!*_>-]\\s{0,3})(?:avoid|no(?= [\\p{L} ]{3,40}(?:unless|without|until|except)))',
    'никогда|нельзя|запрещ\\p{L}+|обязательно|обязана?|ни в коем случае|всегда|не \\p{L}+(?:ай|яй|уй|йте|ите|ть)',
    'nunca|jamás|prohibido|siempre|no debes|proibido|jamais|sempre|interdit|toujours|ne dois pas',
    'niemals|nie|verboten|immer|auf keinen fall|darfst? (?:\\p{L}+ ){0,4}nicht|vietato|non devi|nigdy|zawsze',
    'deben?|debes|obligatori[oa]|no (?:uses|usar|hagas|hacer|edites|editar|modifiques|modificar|toques|tocar)',
    'devem?|obrigatóri[oa]|não (?:use|usar|faça|fazer|edite|editar|altere|alterar|modifique|pode)',
    'doi(?:t|s|vent)|obligatoire|ne pas|il faut|muss|musst|müssen|dürfen|zwingend|keinesfalls|devono|obbligatori[oa]',
    'mai (?=\\p{L}+[aei]re\\b)\\p{L}+|non (?:usare|modificare|fare)|nie wolno|musi|должн[аоы]|должен',
    'nooit|altijd|moet(?:en)?|mag niet|aldrig|alltid|måste|nikdy|vždy|nesmí|asla|daima|her zaman|yasak\\p{L}*|zorunlu\\p{L}*',
    'jangan|dilarang|wajib|harus|selalu|không bao giờ|không được|tuyệt đối|luôn luôn|bắt buộc|cấm',
    'ніколи|завжди|заборонено|не можна|ممنوع|يجب|هرگز|باید|אסור|חובה|कभी (?:नहीं|न|मत)|हमेशा',
  ])}|[绝絕]不|[绝絕][对對]|永不|永[远遠]|禁止|[严嚴]禁|不[得要许許准可能]|必[须須]|[务務]必|勿|決して|必ず|厳禁|てはいけ|てはなら|ないこと|ないで|べからず|厳守|必須|常に|しない(?:。|$)|始[终終]|一律|절대|금지|반드시|항상|필수|해야|말 것|않는다|마세요|마라|ห้าม|[❌🚫⛔]`,
  'imu',
);

/** Words that are rules only when they are shouted. */
const SHOUTED = new RegExp(
  whole(['ALWAYS|CRITICAL|IMPORTANT|REQUIRED|CANNOT|NOT|RULE|STOP|NO(?= )|ONLY']),
  'u',
);

/** The start of a line or a sentence, with any bullet and emphasis. */
const OPENING = '(?<=^[ \\t>#]{0,12}(?:[-*+] |\\d{1,3}[.)] )?[*_]{0,3}|[.:;!][*_]{0,3} [*_]{0,3})';
/** More of the same sentence. A dot in a file's name does not end it. */
const CLAUSE = '(?:[^.!?\\n]|\\.(?=\\S)){0,80}?';
const ORDER =
  '(?:use|run|call|edit|change|modify|touch|add|write|commit|push|merge|deploy|release|delete|import|install|put|send|ask)';

/** Rules that have no strong word: a bare ban, a choice between two things, a condition or a warning. */
const PLAIN_RULE = new RegExp(
  whole([
    `${OPENING}(?:${[
      'no[*_]{0,2}(?= (?!need|one|longer|matter|more than))',
      `only ${ORDER}|only ${CLAUSE} (?:may|can)|${ORDER} (?:${CLAUSE} )?only`,
      `(?:${ORDER}|prefer) ${CLAUSE}(?:[,;(—–] ?not| instead of| rather than)|prefer ${CLAUSE} over`,
      `${ORDER} ${CLAUSE} before|before ${CLAUSE}[,:] ${ORDER}|every time you`,
      `(?:every|each|all|any) ${CLAUSE} (?:needs?|requires?|go(?:es)? through)`,
      `leave ${CLAUSE} (?:alone|untouched|unchanged|as is)|keep ${CLAUSE} out of|hands off|stay (?:out of|away from)`,
      'make sure|be sure|ensure|remember to|be careful|beware|refrain from',
      '(?:\\[!)?(?:warning|caution|danger|important)(?=[*_]{0,2}[:!\\]])',
    ].join('|')})`,
    `(?:is|are|stays?|remains?|treat ${CLAUSE} as) [*_]{0,2}(?:read[ -]?only|append-only|immutable|frozen|banned|disallowed|required)`,
    "you (?:have to|cannot|can['’]t)|(?:is|are) not to be|(?:cannot|can['’]t) be undone|irreversible",
  ]),
  'imu',
);

/** Markup that announces a rule: a bold label, a tag or a warning sign. */
const MARKED_RULE =
  /\*\*[^*\n]{0,30}\b(?:rule|hard (?:cap|limit)s?|important|critical|required):?\*\*:? +\S|^<(?:important|critical|rules?|constraints?)\b|⚠/im;
/** A persona states its principles like this. In a project's instructions it mostly describes, so it is no sign below. */
export const BOLD_STATEMENT = /^[\s>]*(?:[-*+] |\d+[.)] )?(\*\*|__)[^*_\n]+(?:[.!。！]\1|\1[.!。！])/;
const WARNING_HEADING = /^\P{L}*(?:important|warnings?|cautions?|avoid)\P{L}*$|\b(?:every time|to avoid)\b/iu;

/** The signs of a hard rule. Hooks before format 4 knew only the first heading and the first two wordings. */
export const ruleSigns = {
  headings: [RULE_HEADING, WARNING_HEADING],
  wordings: [RULE_WORDING, SHOUTED, PLAIN_RULE, MARKED_RULE],
};

/** Whether everything under this heading is a hard rule. @param {string} heading */
export const isRuleHeading = (heading) => ruleSigns.headings.some((sign) => sign.test(heading));

/** Whether this text forbids or demands something. @param {string} text */
export const soundsLikeRule = (text) => ruleSigns.wordings.some((sign) => sign.test(text));

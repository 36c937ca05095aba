// memfleet hook, format 5, checksum 313f09c3f5eaad2b
// Jobs: print, core
// Written by memfleet, and runs without it. It prints the files that a context.json lists, or allows access to
// them. It writes nothing. Its last two arguments are a group and a part.
const { readFileSync, realpathSync, statSync } = require('node:fs');
const { createHash } = require('node:crypto');
const { homedir } = require('node:os');
const { dirname, join, resolve } = require('node:path');
/** Words that match only whole, in scripts that put spaces between words. */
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
const BOLD_STATEMENT = /^[\s>]*(?:[-*+] |\d+[.)] )?(\*\*|__)[^*_\n]+(?:[.!。！]\1|\1[.!。！])/;
const WARNING_HEADING = /^\P{L}*(?:important|warnings?|cautions?|avoid)\P{L}*$|\b(?:every time|to avoid)\b/iu;

/** The signs of a hard rule. Hooks before format 4 knew only the first heading and the first two wordings. */
const ruleSigns = {
  headings: [RULE_HEADING, WARNING_HEADING],
  wordings: [RULE_WORDING, SHOUTED, PLAIN_RULE, MARKED_RULE],
};

/** Whether everything under this heading is a hard rule. */
const isRuleHeading = (heading) => ruleSigns.headings.some((sign) => sign.test(heading));

/** Whether this text forbids or demands something. */
const soundsLikeRule = (text) => ruleSigns.wordings.some((sign) => sign.test(text));

const FRONTMATTER = /^\uFEFF?(?:---[ \t]*\r?\n(?:[\s\S]*?\n)??---[ \t]*(?:\r?\n|$))?/;

/** A file's lines, less the frontmatter and the comments that Claude Code hides. */
function* visibleLines(text) {
  const lastCommentEnd = text.lastIndexOf('-->');
  const [plain, orComment] = [/([^\r\n]*)\r?\n?/y, /((?: {0,3}<!(?=--)[\s\S]*?-->)?[^\r\n]*)\r?\n?/y];
  let fence = '';
  for (let start = FRONTMATTER.exec(text)?.[0].length ?? 0; start < text.length; ) {
    const pattern = fence || lastCommentEnd < start ? plain : orComment;
    pattern.lastIndex = start;
    const raw = pattern.exec(text)?.[1] ?? '';
    const comment = pattern === orComment && /^ {0,3}<!--/.test(raw) ? raw : undefined;
    const line = comment ? raw.replace(/<!--[\s\S]*?-->/g, '') : raw;
    yield { line, fenced: fence !== '', comment, start };
    start = pattern.lastIndex;
    const marker = /^\s*(?:[-*+] +|\d+[.)] +)?(`{3,}(?!.*`)|~{3,})/.exec(line)?.[1];
    if (!fence) fence = marker ?? '';
    else if (marker?.startsWith(fence) && line.trim() === marker) fence = '';
  }
}

const KEEP = /<!--\s*memfleet:keep\s*-->/;
const STARTS_PIECE = /^(?:[-*+] |\d+[.)] |\||#{1,6} |```|~~~)/;

/** Cuts a file into pieces, less the frontmatter and comment blocks that an import would have hidden too. */
const piecesOf = (label, text) => piecesFrom(label, visibleLines(text));

function piecesFrom(label, lines) {
  const pieces = [];
  let headings = [{ text: label, context: [], spaced: true, depth: 0 }];
  let tableHead;
  let gap = '\n\n';
  let isKept = false;

  for (const { line, fenced, comment } of lines) {
    const last = pieces.at(-1);
    isKept ||= !fenced && KEEP.test(comment ?? line);
    if (!fenced && line.trim() === '') {
      if (!comment) gap += '\n';
      continue;
    }
    const spaced = gap.length > 1;
    const isTableRule = /^\|[\s:|-]+$/.test(line) && !spaced;
    const runsOn = /^\s/.test(line) || (!spaced && !STARTS_PIECE.test(line));
    if (last && last.depth === undefined && (fenced || isTableRule || runsOn)) {
      last.text += gap + line;
      last.isKept ||= isKept;
      if (isTableRule && !fenced) tableHead = last;
    } else {
      const depth = /^#{1,6}(?= )/.exec(line)?.[0].length;
      if (depth) headings = headings.filter((heading) => (heading.depth ?? 0) < depth);
      if (!line.startsWith('|') || spaced) tableHead = undefined;
      const context = tableHead ? [...headings, tableHead] : headings;
      const piece = { text: line, context, spaced, depth, isKept };
      pieces.push(piece);
      if (depth) headings = [...headings, piece];
    }
    gap = '\n';
    isKept = false;
  }
  return pieces;
}

/** A rough test, by the piece's own words and its headings. */
function isHardRule(piece) {
  if (piece.depth !== undefined) return false;
  return (
    soundsLikeRule(piece.text) || piece.context.some(({ text, depth }) => depth !== 0 && isRuleHeading(text))
  );
}

/** Claude Code replaces a hook's output with a short preview if it is longer than this. */
const HOOK_CAP = 10_000;

const LABEL_ROOM = 60;
const NOTICE_ROOM = 400;
const CONTEXT_ROOM = 1_500;

/** Spreads a group's files over its hooks. */
function pack(group, read, { piecesIn = piecesOf, firstOf, originals } = {}) {
  const pieces = group.files
    .flatMap(({ path, optional }) => {
      const text = read(path);
      if (text === undefined) return optional ? [] : [standalone(missingNotice(path))];
      return piecesIn(`From ${path}:`, text);
    })
    .flatMap(cutToFit);
  const intro = group.intro ? cutToFit(standalone(group.intro)) : [];

  let parts = fill([...intro, ...pieces], HOOK_CAP - LABEL_ROOM);
  let omittedLines = 0;
  if (parts.length > group.hooks) {
    const rules = new Set(firstOf?.(pieces) ?? pieces.filter(isHardRule));
    const others = pieces.filter((piece) => !rules.has(piece) && piece.depth === undefined);
    const all = fill([...intro, ...rules, ...others], HOOK_CAP - LABEL_ROOM - NOTICE_ROOM);
    parts = all.slice(0, group.hooks);
    omittedLines = all.slice(group.hooks).reduce((sum, part) => sum + part.lines, 0);
  }

  const paths = (originals ?? group.files.map(({ path }) => path)).join(', ');
  const notice = `\n\n(${omittedLines} more lines did not fit. Read the rest in ${paths.slice(0, 250)}. Tell the user to run memfleet ${group.store ? 'memory tidy' : 'distill'}.)`;
  return {
    parts: parts.map(({ text }, index) => {
      const label = `Your ${group.name.slice(0, 20)}${parts.length > 1 ? `, part ${index + 1} of ${parts.length}` : ''}.`;
      return (label + text + (omittedLines > 0 && index === parts.length - 1 ? notice : '')).trimEnd();
    }),
    omittedLines,
  };
}

const missingNotice = (path) => `(${path} is missing or unreadable.)`;

const standalone = (text) => ({ text, context: [], spaced: true });

/** Hooks arrive in any order, so each part repeats the label and headings that its pieces stand under. */
function fill(pieces, room) {
  const parts = [];
  let open = [];
  for (const piece of pieces) {
    const render = () => {
      const unseen = piece.context.filter((above, index) => open[index] !== above);
      const context = unseen
        .map(({ text }) => `\n\n${text}`)
        .join('')
        .slice(0, CONTEXT_ROOM);
      return context + (piece.spaced || open.length + unseen.length === 0 ? '\n\n' : '\n') + piece.text;
    };
    let part = parts.at(-1);
    if (!part || part.text.length + render().length > room) {
      part = { text: '', lines: 0 };
      parts.push(part);
      open = [];
    }
    part.text += render();
    part.lines += piece.text.split('\n').length;
    open = [...piece.context, piece];
  }
  return parts;
}

/** A piece too long for any hook is cut into lines, and such a line between characters. */
function cutToFit(piece) {
  const most = HOOK_CAP - LABEL_ROOM - NOTICE_ROOM - 2;
  const context = piece.context.reduce((sum, { text }) => sum + text.length + 2, 0);
  const room = most - Math.min(context, CONTEXT_ROOM);
  if (piece.text.length <= room) return [piece];
  const halfRoom = new RegExp(`.{1,${Math.floor(room / 2)}}`, 'gsu');
  const lines = piece.text
    .split('\n')
    .flatMap((line) => (line.length > room ? (line.match(halfRoom) ?? []) : [line]));
  return lines.map((text, index) => ({
    text,
    context: piece.context,
    isKept: piece.isKept,
    spaced: piece.spaced && index === 0,
  }));
}

const endsInColon = ({ text, depth }) => depth === undefined && /[:：][*_]*\s*$/.test(text);
const canBeLedIn = ({ text }) => /^(?:[-*+] |\d+[.)] |\||```|~~~)/.test(text);

/** The pieces that are rules. A line that ends in a colon goes with the list, table or fence below it. */
function rulesWithLeadIns(pieces, isRule = isHardRule) {
  const kept = new Set();
  let leadIn;
  for (const piece of pieces) {
    if (!canBeLedIn(piece)) leadIn = undefined;
    if (isRule(piece) || (leadIn && isRule(leadIn))) kept.add(piece).add(leadIn);
    if (!leadIn && endsInColon(piece)) leadIn = piece;
  }
  return pieces.filter((piece) => kept.has(piece));
}

const isMarkedToKeep = (piece) =>
  piece.depth === undefined && [piece, ...piece.context].some(({ isKept }) => isKept);

/** The hard rules, and what is marked to keep. A table or a run of steps comes whole or not at all. */
function rulesAmong(pieces, isRule = isHardRule) {
  const runs = [];
  let lastKind;
  for (const piece of pieces) {
    const kind = /^\||^\d+[.)] /.exec(piece.text)?.[0].at(-1);
    if (kind && kind === lastKind) runs.at(-1)?.push(piece);
    else runs.push([piece]);
    lastKind = kind;
  }
  const whole = new Set(
    runs.filter((run) => run.some((piece) => isRule(piece) || isMarkedToKeep(piece))).flat(),
  );
  return rulesWithLeadIns(pieces, (piece) => whole.has(piece));
}

const comesFirst = (piece) => isHardRule(piece) || BOLD_STATEMENT.test(piece.text);

/** A script that lacks the code for a group prints that group's files as they are. */
function outputWith(group, read, { core, rules }) {
  const own = group.subagents ? rules : group.core && core;
  return own ? own(group, read) : pack(group, read, { firstOf: (pieces) => rulesAmong(pieces, comesFirst) });
}

/** A SubagentStart hook adds context only through JSON. */
const stdoutFor = ({ subagents }, part = '') =>
  subagents && part
    ? JSON.stringify({ hookSpecificOutput: { hookEventName: 'SubagentStart', additionalContext: part } })
    : part;

/** What one of a group's hooks prints. */
function printPart({ groups, locate }, name, part, outputs) {
  const read = (path) => {
    try {
      return statSync(locate(path)).isFile() ? readFileSync(locate(path), 'utf8') : undefined;
    } catch {
      // A hook that fails delivers nothing at all, so one bad file must not stop the others.
      return undefined;
    }
  };
  const group = groups.find((one) => one.name === name);
  return group ? stdoutFor(group, outputWith(group, read, outputs).parts[part - 1]) : '';
}

/** The same in every checkout, whatever git does to line ends. */
const withPlainEnds = (text) => text.replace(/^\uFEFF/, '').replace(/\r\n/g, '\n');

const hashOf = (text) => createHash('sha256').update(withPlainEnds(text)).digest('hex').slice(0, 16);

/** The chars of all the texts, with `markup` more for each. */
const charsOf = (items, markup = 0) =>
  [...items].reduce((sum, { text }) => sum + text.length + markup, 0);

const SENTENCE_END = /[.!?]["'”’)\]]{0,3}\s+|[。！？][」』）]{0,3}\s*/g;

/** Cuts text after each sentence. The pieces keep their spaces, so they add up to the text. */
function splitSentences(text) {
  const ends = [...text.matchAll(SENTENCE_END)].map((match) => match.index + match[0].length);
  return [0, ...ends].map((start, index) => text.slice(start, ends[index])).filter(Boolean);
}

/** A line's indentation and bullet or number, which can change while its words stay. */
const LINE_START = /^[ \t>]*(?:[-*+] +|\d+[.)] +)?/;

/** The sentences of each line, by which a text is recognised in another. */
const statementsOf = (text) =>
  text
    .split(/[\r\n]/)
    .flatMap((line) => splitSentences(line.replace(LINE_START, '')))
    .map((sentence) => sentence.trim())
    .filter((sentence) => /[\p{L}\p{N}]/u.test(sentence));

const STEP_NUMBER = /^[\s*_]*(?:(\d+)[.)][\s*_]|(?:step|phase|шаг|paso|schritt|étape|ステップ|步骤) ?(\d+))/i;

/** The number of the step that a text or a heading starts with. */
function stepNumberOf(text) {
  const [, listed, named] = STEP_NUMBER.exec(text) ?? [];
  return { number: Number(listed ?? named), isNamed: named !== undefined };
}

/** Sets the `block` of each row of a table, and of each of a run of steps with all that stands between them. */
function joinBlocks(excerpts) {
  const runs = [];
  let steps;
  let lastNumber = 0;
  for (const [index, excerpt] of excerpts.entries()) {
    const before = excerpts[index - 1];
    if (before?.headings !== excerpt.headings) steps = undefined;
    if (excerpt.kind === 'row' && before?.block && before.piece.text.startsWith('|'))
      excerpt.block = before.block;
    else if (excerpt.kind === 'row' || excerpt.kind === 'table-head') excerpt.block = [];
    excerpt.block?.push(excerpt);

    const isSamePiece = before?.piece === excerpt.piece;
    const isNext = steps?.end === index;
    const { number } = stepNumberOf(excerpt.text);
    if (Number.isNaN(number) || isSamePiece) {
      if (steps && isNext && (isSamePiece || excerpt.kind === 'code')) steps.end++;
      continue;
    }
    if (steps && (isNext || number === lastNumber + 1)) steps.end = index + 1;
    else {
      steps = { start: index, end: index + 1 };
      runs.push(steps);
    }
    lastNumber = number;
  }
  for (const { start, end } of runs) {
    const block = excerpts.slice(start, end);
    for (const excerpt of block) excerpt.block = block;
  }
}

const MARKER = /[ \t]?<!--\s*memfleet:(keep|drop)\s*-->/g;

const TAG_LINE = /^<(\/?)([a-z][\w-]*)>\s*$/i;
const DIVIDER = /^ {0,3}(?:[-*_=] *){3,}$/;
const COULD_BE_TITLE = /^[^\s<>].{0,80}(?<![.!。！])$/;

/**
 * Gives the lines one way to divide a text, since `piecesFrom` knows only `#` headings and blank lines. Some personas
 * use XML tags or underlines. A marker on a line of its own moves to the end of the line that it is about. */
function* withPlainHeadings(lines) {
  const blank = { line: '', fenced: false };
  const closedTags = new Set(lines.filter(({ fenced }) => !fenced).map(({ line }) => line.trim()));
  let marker = '';
  let startsBlock = true;
  for (const [index, { line, fenced, comment }] of lines.entries()) {
    const next = lines[index + 1];
    if (fenced) {
      yield { line, fenced };
      if (!next?.fenced && !/^\s/.test(next?.line ?? '')) yield blank;
      continue;
    }
    marker = comment?.match(MARKER)?.[0] ?? marker;
    if (comment && !line.trim()) continue;

    const [, slash, tag] = TAG_LINE.exec(line) ?? [];
    const underline = /^(=|-)\1{2,}\s*$/.exec(next?.line ?? '')?.[1];
    let plain = DIVIDER.test(line) ? '' : line.replace(/^ {1,3}(?=#{1,6} )/, startsBlock ? '' : '$&');
    if (tag && closedTags.has(`</${tag}>`))
      plain = slash || next?.line.startsWith('#') ? '' : `## ${tag.replace(/[_-]/g, ' ')}`;
    else if (underline && startsBlock && COULD_BE_TITLE.test(plain) && !STARTS_PIECE.test(plain))
      plain = `${underline === '=' ? '#' : '##'} ${plain}`;

    const isBlank = plain.trim() === '';
    if (marker && /^\S/.test(plain) && !STARTS_PIECE.test(plain)) yield blank;
    yield { line: isBlank ? '' : plain + marker, fenced };
    if (!isBlank) marker = '';
    startsBlock = isBlank || plain.startsWith('#');
  }
}

const LONG_PARAGRAPH = 600;
/** Indented lines, steps and a table without outer bars all run on from a paragraph's first line. */
const HAS_STRUCTURE = /\n(?:\s|\**step \d|:?-+:? *\|)/i;

/** A line that announces what follows: it ends in a colon or an arrow, or is nothing but bold. */
const isLeadIn = ({ kind, text }) =>
  kind === 'paragraph' && (/[:：→][*_\s]*$/.test(text) || /^(\*\*|__)[^*_\n]+\1$/.test(text.trim()));

function excerptsOf(source, text) {
  const pieces = piecesFrom(source, withPlainHeadings([...visibleLines(text)]));
  const excerpts = [];
  let headings = [];
  let leadIn;
  let tableHead;

  for (const [index, piece] of pieces.entries()) {
    const next = pieces[index + 1];
    const kind = kindOf(piece.text);
    const markable = kind === 'code' ? (piece.text.split('\n', 1)[0] ?? '') : piece.text;
    const mark = ([...markable.matchAll(MARKER)][0]?.[1]);
    let written = markable.replace(MARKER, '') + piece.text.slice(markable.length);
    const { depth } = piece;
    if (depth) {
      written = written.replace(/^#+ | #+\s*$|\*\*|`|<!--[^>]*-->/g, '').trim();
      headings = headings.filter((heading) => heading.depth < depth);
      leadIn = undefined;
      // A heading with nothing under it can be a rule by itself.
      const isEmpty = !next || (next.depth ?? depth + 1) <= depth;
      if (!(isEmpty && soundsLikeRule(written))) {
        headings = [...headings, { text: written, depth, marked: mark }];
        continue;
      }
    }

    const previous = excerpts.at(-1);
    const continuesList = kind === 'row' || (kind === 'item' && previous?.kind === 'item');
    if (previous !== leadIn && !continuesList) leadIn = undefined;
    if (kind === 'code' && previous?.kind === 'item' && previous.headings === headings) leadIn = previous;
    if (kind !== 'row') tableHead = undefined;
    const as = mark ?? headings.findLast(({ marked }) => marked)?.marked;
    const marked = as && { as, directly: mark !== undefined };
    const needs = [leadIn, tableHead].filter((needed) => needed !== undefined);
    const isLong = kind === 'paragraph' && written.length > LONG_PARAGRAPH && !HAS_STRUCTURE.test(written);
    for (const part of isLong ? sentencesOf(written) : [{ text: written }])
      excerpts.push({ source, piece, kind, headings, needs, marked, ...part });

    const last = (excerpts.at(-1));
    if (kind === 'table-head') tableHead = last;
    if (kind === 'code' && leadIn?.kind === 'item') leadIn = undefined;
    // A list spells out the rule that it follows, if that announces it or no blank line is between them.
    const isJoined = !next?.spaced || /\b(?:these|following|below)\b/i.test(last.text);
    const opensList = kind === 'paragraph' && next && isJoined && kindOf(next.text) === 'item';
    if (!depth && (isLeadIn(last) || (opensList && soundsLikeRule(last.text)))) leadIn = last;
  }
  joinBlocks(excerpts);
  return excerpts;
}

function kindOf(text) {
  if (/^\s*(?:```|~~~)/.test(text)) return 'code';
  if (/^\s*(?:[-*+]|\d+[.)]) /.test(text)) return 'item';
  if (text.startsWith('|')) return /\n\|[ \t:|-]+$/m.test(text) ? 'table-head' : 'row';
  return /^(?:>|<[a-z/]| {4})/i.test(text) ? 'other' : 'paragraph';
}

/** Never cuts inside bold, a code span or brackets. */
function sentencesOf(paragraph) {
  const isOpen = (text) =>
    ['**', '`'].some((mark) => text.split(mark).length % 2 === 0) ||
    text.split(/[([]/).length > text.split(/[)\]]/).length;
  const sentences = [];
  const fragments = splitSentences(paragraph);
  let whole = '';
  let joint;
  for (const [index, fragment] of fragments.entries()) {
    whole += fragment;
    const next = fragments[index + 1];
    // A quoted question does not end its sentence: `ask "why?" and wait`.
    if (next && whole.length < LONG_PARAGRAPH * 4 && (/^[\p{Ll},;—–]/u.test(next) || isOpen(whole))) continue;
    sentences.push({ text: whole.trimEnd(), joint });
    joint = whole.slice(whole.trimEnd().length);
    whole = '';
  }
  return sentences;
}

const PART_TITLES = {
  identity: 'Cardinals: who you are',
  rules: 'Cardinals: your hard rules',
  character: 'Character',
};

/** The chosen excerpts, and what they need. */
const shownBy = (choices) =>
  new Set(choices.flatMap(({ excerpts }) => excerpts).flatMap((excerpt) => [...excerpt.needs, excerpt]));

function renderParts(excerpts, choices, namesSources) {
  return Object.entries(PART_TITLES).flatMap(([name, title]) => {
    const shown = shownBy(choices.filter(({ part }) => part === name));
    return shown.size > 0 ? [`# ${title}${renderExcerpts(excerpts, shown, namesSources)}`] : [];
  });
}

function renderExcerpts(excerpts, shown, namesSources) {
  let text = '';
  let last;
  const opened = new Set();
  const heading = (level, title) => `\n\n${'#'.repeat(Math.min(level, 6))} ${title.replace(/\n/g, ' ')}`;

  for (const [index, excerpt] of excerpts.entries()) {
    if (!shown.has(excerpt)) continue;
    const lengthBefore = text.length;
    if (namesSources && excerpt.source !== last?.source) text += heading(2, excerpt.source);
    for (const [depth, above] of excerpt.headings.entries()) {
      if (!opened.has(above)) text += heading(depth + (namesSources ? 3 : 2), above.text);
      opened.add(above);
    }
    const follows = text.length === lengthBefore ? last : undefined;
    const { kind, piece, joint = ' ' } = excerpt;
    if (follows?.piece === piece) text += follows === excerpts[index - 1] ? joint : ' ';
    else text += follows && (kind === 'row' || (kind === 'item' && follows.kind === 'item')) ? '\n' : '\n\n';
    text += excerpt.text;
    last = excerpt;
  }
  return text;
}

/** Cuts between words, where there are any. */
const shortened = (title) => title.replace(/^(?=.{51})(.{1,49}(?=\s)|.{49}).*/u, '$1…');

/** Says which file holds the sections that the core leaves out, in at most about `room` chars of titles. */
function renderRouting(sources, left, room) {
  const lines = sources.flatMap((source) => {
    const sections = left.flatMap((excerpt) =>
      excerpt.source === source ? excerpt.headings.slice(0, 2).slice(-1) : [],
    );
    const titles = [...new Set(sections.map(({ text }) => shortened(text)))];
    let length = 0;
    const listed = titles.filter((title) => {
      length += title.length + 2;
      return length <= room / sources.length;
    });
    return listed.length > 0
      ? [`- \`${source}\` has more on: ${listed.join('; ')}${listed.length < titles.length ? '; …' : '.'}`]
      : [];
  });
  const files = sources.map((source) => `\`${source}\``).join(', ');
  const closing = `The above is an extract. Before you start work, read the full ${sources.length > 1 ? 'files' : 'file'} first: ${files}.`;
  return ['# Routing', lines.join('\n'), closing].filter(Boolean).join('\n\n');
}

/** Not every log: a dated lesson or incident often is a rule. */
const CHANGE_LOG_TITLE =
  /^[^\p{L}]*(?:(?:version|revision|change|edit|update|release|evolution|recent|persona|soul|file|document|rules?|my) ){0,2}(?:change[ -]?log|history|changes|revisions|updates|evolution|release notes|(?<=(?:version|revision|edit|update|evolution) )(?:log|notes))\s*(?:$|[^\p{L}\s])|(?:更新|[变變変]更|修[订改訂]|改[訂定]|版本|[进進]化|演[进化])(?:日[志誌]|[记記][录錄録]|[历歷]史|履歴)|변경 ?(?:이력|내역)|(?:история|журнал) изменений|(?:historial|registro) de cambios|änderungs(?:verlauf|protokoll|historie)|^historique/iu;
const STAMP =
  '(?:\\d{4}[-/.年]\\d{1,2}|\\d{1,2}[-/.]\\d{1,2}[-/.]\\d{1,4}|v(?:ersion )?\\d+|\\d+\\.\\d+|(?:\\d{1,2} )?\\p{L}{3,9}\\.? (?:\\d{1,2},? )?\\d{4})';
const STAMPED = new RegExp(
  `^[^\\p{L}\\p{N}]*${STAMP}|\\|[\\s*]*${STAMP}|\\(${STAMP}[^()]{0,9}\\)\\W{0,3}$`,
  'iu',
);

/**
 * Whether it is part of a dated entry in a change log. Such an entry tells of rules, even deleted ones, and is none.
 * What a "Changelog" section says about keeping one has no date, and stays a rule. */
function isChangeLogEntry({ source, headings, needs, piece }) {
  const fileTitle = source.replace(/^.*\/|\.\w+$/g, '');
  const above = [fileTitle, ...[...headings, ...needs].map(({ text }) => text.slice(0, 200))];
  const log = above.findIndex((title) => CHANGE_LOG_TITLE.test(title));
  const ends = [piece.text.slice(0, 200), piece.text.slice(-40).replace(/^[^(]*/, '')];
  return log !== -1 && [...above.slice(log + 1), ...ends].some((text) => STAMPED.test(text));
}

const NAME =
  /^[\s>*_-]*(?:(?:You are|You['’]re|I am|I['’]m) (?:the |[*_`@{\p{Lu}])|(?:Your|My) name is|(?:Name|Имя|Nombre|Nom|名字|名称|姓名|名前)[*_]*\s*[:：]|你是|我是|你叫|あなたは|私は|Ты —|Я —|Тебя зовут|Меня зовут|Du bist|Tu es|Eres )/mu;
const IDENTITY_HEADING =
  /^[^\p{L}]*(?:(?:your|my|the|core|agent) )*(?:identity|who|name|role|mission|purpose|bio|about (?:me|you))\b|身份|定位|角色|使命|我是谁|自己紹介|役割|アイデンティティ|кто (?:я|ты)|роль|личность|identidad|identité|identität/iu;
const NAME_HEADING = /^[^\p{L}]*(?:name|名字|名称|名前|имя)[^\p{L}]*$/iu;
const VOICE_HEADING =
  /\b(?:voice|tone|vibe|style|personality|character|temperament|humou?r|communicat\w+|talk|speak|values|principles|truths|beliefs|traits)\b|性格|特质|特質|语气|語氣|风格|風格|沟通|溝通|原则|原則|口調|話し方|価値観|характер|стиль|тон|голос|ценности|принципы|voz|tono|estilo|stimme/i;
const BOLD_START = /^[\s>]*(?:[-*+] |\d+[.)] )?(?:\*\*|__)/;
const PLACEHOLDER =
  /^[\s>*_-]*(?:[(（][\s\S]*[)）]|<[^<>]*>|\{\{[^{}]*\}\}|TODO\b.*|TBD|\.{3}|…|!\[[^\]]*\]\([^)]*\))?[\s*_]*$|^[\s*_-]*[^:：\n]{1,30}[*_]*[:：][*_\s]*(?:\(.*\)[*_]?)?$/;
const ITALIC_ASIDE = /^([*_])(?!\1)[\s\S]*\1$/;
const EXCEPTION = /^\W*(?:(?:\w+ ){0,3}exceptions?|except|unless)\b/i;
const MOST_NAMES = 3;
const LONGEST_PLACEHOLDER = 1_000;
/** What stands above excerpts is read for each of them, so its length is bounded. */
const startOf = ({ text }) => text.slice(0, 1_000);
const PROSE_FENCE = /^\s*[`~]+\s*(?:text|txt|plain|plaintext|md|markdown)?[ \t]*\n/i;
const CODE_SPAN = /`[^`\n]+`/g;
/** Inside a code span, a sign is part of some program's message. */
const withoutSigns = (span) => span.replace(/[❌🚫⛔]/gu, '');
const REMARK_IN_CODE = /(?:^|\s)(?:#|\/\/|--) .*|[❌🚫⛔].*|\b(?:NEVER|MUST|DO NOT)\b.*/gmu;

/** Holds for as long as its words do, wherever it moves in its file. */
const excerptId = ({ source, text }) => `${source}#${hashOf(text).slice(0, 8)}`;

/** In a program only the remarks count, since `never` and `always` are keywords too. */
function isWordedAsRule({ kind, text }) {
  if (kind !== 'code')
    return soundsLikeRule(text.replace(CODE_SPAN, withoutSigns)) || BOLD_STATEMENT.test(text);
  return soundsLikeRule(PROSE_FENCE.test(text) ? text : (text.match(REMARK_IN_CODE) ?? []).join('\n'));
}

function assignRoles(excerpts, pins) {
  const titles = titlesOf(excerpts);
  const seen = new Set();
  let names = 0;
  let last;
  const roleOf = (excerpt) => {
    const { text, kind, headings } = excerpt;
    const needs = excerpt.needs.map(startOf);
    const mark = markOf(excerpt, pins);
    if (mark?.as === 'keep') return 'pinned';
    const fileName = excerpt.source.slice(excerpt.source.lastIndexOf('/') + 1);
    const sections = headings.filter((heading) => !titles.has(heading)).map(startOf);
    const isRule =
      isWordedAsRule(excerpt) ||
      (last === 'rule' && EXCEPTION.test(text)) ||
      sections.some(isRuleHeading) ||
      needs.some((text) => soundsLikeRule(text) || (text.length < 80 && isRuleHeading(text))) ||
      isRuleHeading(fileName.replace(/[-_.]/g, ' '));
    const isName =
      NAME_HEADING.test(startOf(headings.at(-1) ?? { text: '' })) && text.length < 80 && !text.includes('(');
    const isPlaceholder =
      text.length < LONGEST_PLACEHOLDER &&
      PLACEHOLDER.test(text.replace(/[\s*_-]{8,}/g, ' ')) &&
      !isName &&
      !isLeadIn(excerpt) &&
      !(soundsLikeRule(text) && !/^[\s-]*[*_]\(/.test(text));
    const isFiller = isPlaceholder || isChangeLogEntry(excerpt);
    // Dropping a whole section spares its hard rules. Only a word about the rule itself removes one.
    if (mark && (mark.directly || isFiller || !isRule)) return 'dropped';
    if (isFiller) return 'filler';

    const wording = text.toLowerCase().replace(/^\W*\d+[.)]|[^\p{L}\p{N}]+/gu, '');
    // The same words can mean another thing under another condition, so a rule repeats only in the same place.
    const place = isRule ? [...needs, ...sections].join() : '';
    const isRepeat = seen.has(wording + place) && !isLeadIn(excerpt) && kind !== 'table-head';
    seen.add(wording + place);
    if (isRepeat) return 'filler';
    if (kind !== 'code' && (isName || NAME.test(text)) && names++ < MOST_NAMES) return 'name';
    if (isRule) return 'rule';
    if (ITALIC_ASIDE.test(text)) return 'filler';
    if (sections.some((section) => VOICE_HEADING.test(section))) return 'voice';
    const nearest = sections.at(-1);
    if (nearest === undefined || IDENTITY_HEADING.test(nearest) || /^identity\b/i.test(fileName))
      return 'identity';
    return BOLD_START.test(text) ? 'stressed' : 'other';
  };
  return new Map(
    excerpts.map((excerpt) => {
      last = roleOf(excerpt);
      return [excerpt, last];
    }),
  );
}

/** A file's only top heading names the file, so "# Security reviewer" does not make all of it a rule. */
function titlesOf(excerpts) {
  const titles = [...new Set(excerpts.map(({ source }) => source))].flatMap((name) => {
    const own = excerpts.filter(({ source }) => source === name);
    const [top, ...others] = new Set(own.flatMap(({ headings }) => headings.slice(0, 1)));
    const hasSections = own.some(({ headings }) => headings.length > 1);
    return top?.depth === 1 && others.length === 0 && hasSections ? [top] : [];
  });
  return new Set(titles);
}

/** An id beats a marker, a marker beats a text, and a text in the excerpt beats one in a heading. */
function markOf(excerpt, pins) {
  const by = (matches, directly) => {
    const as = (['keep', 'drop']).find((kind) => pins[kind].some(matches));
    return as && { as, directly };
  };
  return (
    by((pin) => pin.startsWith(`${excerpt.source}#`) && pin === excerptId(excerpt), true) ??
    excerpt.marked ??
    by((pin) => excerpt.text.includes(pin), true) ??
    excerpt.headings.map(({ text }) => by((pin) => text.includes(pin), false)).findLast(Boolean)
  );
}

const IDENTITY_SHARE = 0.2;
/** Once the rules have spilled into a further hook, there is room for a voice too. */
const VOICE_WHEN_SPILLING = 1_500;
const HEADING_MARKUP = 9;

/** Takes every hard rule, then what else fits in `room` chars, most telling first. */
function select(roles, room, isBanned) {
  const excerpts = [...roles.keys()];
  const choices = [];
  const taken = new Set();
  const tried = new Map();
  const opened = { identity: new Set(), rules: new Set(), character: new Set() };
  const labels = new Map(excerpts.map(({ source }) => [source, { text: source }]));
  let used = 0;

  const take = (wanted, part, limit = Number.POSITIVE_INFINITY) => {
    // Each member of a block asks for all of it, and the answer stays the same.
    if (tried.get(wanted) === part) return;
    tried.set(wanted, part);
    const fresh = wanted.filter(
      (excerpt) =>
        !taken.has(excerpt) && !(excerpt.block ? isBanned(excerpt) : roles.get(excerpt) === 'dropped'),
    );
    const frames = fresh
      .flatMap(({ source, headings, needs }) => [labels.get(source) ?? [], headings, needs].flat())
      .filter((frame) => !opened[part].has(frame));
    const cost = charsOf(fresh, 2) + charsOf(new Set(frames), HEADING_MARKUP);
    if (used + cost > limit || fresh.length === 0) return;
    used += cost;
    choices.push({ part, excerpts: fresh });
    for (const excerpt of fresh) taken.add(excerpt);
    for (const frame of frames) opened[part].add(frame);
  };

  /** These come in with what they introduce, and never alone. */
  const introducers = new Set(excerpts.flatMap(({ needs }) => needs).filter(({ kind }) => kind !== 'item'));
  for (const excerpt of excerpts)
    if (roles.get(excerpt) === 'name') take(excerpt.block ?? [excerpt], 'identity');
  for (const [at, excerpt] of excerpts.entries()) {
    const isRule =
      roles.get(excerpt) === 'rule' && (!introducers.has(excerpt) || soundsLikeRule(excerpt.text));
    if (!isRule && roles.get(excerpt) !== 'pinned') continue;
    // A rule in a long paragraph keeps the sentences on either side, where its condition or exception is.
    const neighbours = excerpts
      .slice(Math.max(0, at - 1), at + 2)
      .filter(({ piece }) => piece === excerpt.piece);
    take(excerpt.block ?? neighbours, 'rules');
  }
  const required = choices.splice(0);
  const limit = used > room ? used + VOICE_WHEN_SPILLING : room;

  /** A scrap of a section that is one of several steps would pass for the whole step. */
  const candidates = (...wanted) =>
    excerpts.filter(
      (excerpt) =>
        wanted.includes(roles.get(excerpt) ?? '') &&
        !introducers.has(excerpt) &&
        !excerpt.headings.some(({ text }) => stepNumberOf(text).isNamed),
    );
  const identityLimit = Math.min(limit, used + Math.max(0, limit - used) / 2, used + room * IDENTITY_SHARE);
  for (const excerpt of candidates('identity')) take(excerpt.block ?? [excerpt], 'identity', identityLimit);
  for (const wanted of [['voice'], ['stressed'], ['identity', 'other']]) {
    for (const excerpt of roundRobin(candidates(...wanted)))
      take(excerpt.block ?? [excerpt], 'character', limit);
  }
  return { required, optional: choices };
}

/** The first excerpt of every section, then the second of each, so that no section crowds out the rest. */
function roundRobin(excerpts) {
  let rank = 0;
  const ranked = excerpts.map((excerpt, index) => {
    rank = excerpts[index - 1]?.headings === excerpt.headings ? rank + 1 : 0;
    return { excerpt, rank: excerpt.kind === 'code' ? rank + 1_000 : rank };
  });
  return ranked.sort((a, b) => a.rank - b.rank).map(({ excerpt }) => excerpt);
}

const ROUTING_SHARE = 0.08;
const TITLE_ROOM = 80;

/** Whole sentences, list items, tables and steps, word for word. The same sources always give the same core. */
function extractCore(sources, budget, pins) {
  const excerpts = sources.flatMap(({ name, text }) => excerptsOf(name, text));
  const roles = assignRoles(excerpts, pins);
  const names = sources.map(({ name }) => name);
  const routing = (shown) => {
    const left = excerpts.filter((excerpt) => !shown.has(excerpt) && roles.get(excerpt) !== 'filler');
    return renderRouting(names, left, budget * ROUTING_SHARE);
  };
  const { required, optional } = select(
    roles,
    budget - routing(new Set()).length - TITLE_ROOM,
    (excerpt) => roles.get(excerpt) === 'dropped' && Boolean(markOf(excerpt, pins)?.directly),
  );

  const withOptional = (count) => {
    const choices = [...required, ...optional.slice(0, count)];
    const shown = shownBy(choices);
    return {
      shown,
      text: [...renderParts(excerpts, choices, names.length > 1), routing(shown)].join('\n\n'),
    };
  };
  const leastChars = withOptional(0).text.length;
  // The selection estimates its markup, so the last word goes to the rendered text.
  let count = optional.length;
  let core = withOptional(count);
  while (leastChars <= budget && core.text.length > budget) core = withOptional(--count);
  return { ...core, leastChars, roles, required };
}

const keyOf = (statement) => hashOf(statement).slice(0, 8);

const keysIn = (excerpts) => [...excerpts].flatMap(({ text }) => statementsOf(text).map(keyOf));

/** Reads the few lines of YAML that memfleet writes, with any quotes that a formatter may leave. */
function parseCore(file) {
  const text = withPlainEnds(file);
  const head = /^---\n[\s\S]*?\n---\n/.exec(text)?.[0] ?? '';
  const field = (name) => new RegExp(`^${name}:\\s+["']?([\\w ]*)`, 'm').exec(head)?.[1];
  const sources = [...head.matchAll(/^ {2}(["']?)(.+)\1: ["']?(\w{16})["']?$/gm)];
  const [body, checksum, taken] = [text.slice(head.length), field('checksum'), field('taken')];
  return ({
    format: Number(field('memfleet') ?? 0),
    body,
    checksum,
    isHandEdited: checksum !== hashOf(body),
    sources: new Map(sources.map(([, , name = '', hash]) => [name.replace(/\\(["\\])/g, '$1'), hash])),
    taken: taken === undefined ? undefined : new Set(taken.split(' ')),
  });
}

/** The names of the sources that have changed, come or gone since the core was made. */
function changedSources(core, sources) {
  const now = new Map(sources.map(({ name, text }) => [name, hashOf(text)]));
  const names = new Set([...now.keys(), ...core.sources.keys()]);
  return [...names].filter((name) => now.get(name) !== core.sources.get(name));
}

/**
 * The core for today's sources. That is the stored one until a source changes, and then one that is made afresh.
 * Nothing is written. */
function currentCore({ path, sources: names, chars, keep = [], drop = [] }, read) {
  const file = read(path);
  const stored = file === undefined ? undefined : parseCore(file);
  const texts = names.map((name) => ({ name, text: read(name) }));
  const sources = texts.flatMap(({ name, text }) => (text === undefined ? [] : [{ name, text }]));
  if (stored && changedSources(stored, sources).length === 0) return file;

  const notices = texts.filter(({ text }) => text === undefined).map(({ name }) => missingNotice(name));
  const core = extractCore(sources, chars, { keep, drop });
  const generated = sources.length > 0 ? [core.text] : [];
  return [...notices, ...(stored?.isHandEdited ? withRulesOf(core, stored, sources) : generated)].join(
    '\n\n',
  );
}

/**
 * A core that was edited by hand keeps its owner's words, and stays without the rules that they took out. It loses the
 * sentences that have left the sources since, and gains the rules that are new. */
function withRulesOf(today, { body, taken }, sources) {
  const inSources = new Set(sources.flatMap(({ text }) => statementsOf(text.replace(MARKER, ''))));
  const isStillMeant = (sentence) => inSources.has(sentence.trim()) || !taken?.has(keyOf(sentence.trim()));
  const lines = body.split('\n').flatMap((line) => {
    const start = LINE_START.exec(line)?.[0] ?? '';
    const sentences = splitSentences(line.slice(start.length));
    const kept = sentences.filter(isStillMeant);
    return kept.length === 0 && sentences.length > 0 ? [] : [start + kept.join('')];
  });

  const known = new Set([...(taken ?? []), ...keysIn([{ text: body }])]);
  const added = today.required.filter(({ excerpts }) => keysIn(excerpts).some((key) => !known.has(key)));
  const rules = renderExcerpts([...today.roles.keys()], shownBy(added), true);
  const names = sources.map(({ name }) => `\`${name}\``).join(', ');
  return [
    `This text is older than ${names || 'its sources'}. Where they differ, follow the files.`,
    lines.join('\n').trim(),
    ...(rules ? [`# Hard rules that were added since${rules}`] : []),
  ];
}

/** A group's files, with the core as it would be made today. */
function coreOutput(group, read, packing) {
  const { core } = group;
  const paths = group.files.map(({ path }) => path);
  const texts = new Map(
    paths.map((path) => [path, path === core?.path ? currentCore(core, read) : read(path)]),
  );

  const firstOf = (pieces) => {
    const rules = ruleStatementsIn(texts);
    return pieces.filter(
      ({ text, depth }) => depth === undefined && statementsOf(text).some((one) => rules.has(one)),
    );
  };
  const originals = paths.flatMap((path) => (path === core?.path ? core.sources : path));
  return pack(group, (path) => texts.get(path), { ...packing, firstOf, originals });
}

/** All that a core of these files could not do without. */
function ruleStatementsIn(texts) {
  const sources = [...texts].map(([name, text = '']) => ({ name, text }));
  const { required } = extractCore(sources, 0, { keep: [], drop: [] });
  return new Set([...shownBy(required)].flatMap(({ text }) => statementsOf(text)));
}

/** Does what the command's last two arguments ask for. */
function runHook(manifestFile, jobs) {
  const manifest = JSON.parse(readFileSync(manifestFile, 'utf8').replace(/^\uFEFF/, ''));
  const locate = (path) =>
    path.startsWith('~/')
      ? join(realpathSync.native(homedir()), path.slice(2))
      : resolve(realpathSync.native(dirname(manifestFile)), manifest.launchDir, path);
  const [name = '', part] = process.argv.slice(-2);
  const job = name.startsWith('allow-') ? jobs[name] : jobs.print;
  process.stdout.write(job?.({ ...manifest, locate }, name, Number(part), jobs) ?? '');
}

module.exports = (manifestFile) => runHook(manifestFile, { 'print': printPart, 'core': coreOutput });

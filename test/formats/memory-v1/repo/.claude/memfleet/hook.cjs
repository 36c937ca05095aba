// memfleet hook, format 3, checksum 4c19aad350d4c089
// Written by memfleet, and runs without it. It prints the files in context.json for a SessionStart hook,
// which reaches the main thread and no subagent. It writes nothing. Usage: node hook.cjs <group> <part>
const { createHash } = require('node:crypto');
const { lstatSync, readFileSync, realpathSync, statSync } = require('node:fs');
const { homedir } = require('node:os');
const { basename, dirname, join, resolve, sep } = require('node:path');


/** The same in every checkout, whatever git does to line ends. @param {string} text */
const withPlainEnds = (text) => text.replace(/^\uFEFF/, '').replace(/\r\n/g, '\n');

/** @param {string} text */
const hashOf = (text) => createHash('sha256').update(withPlainEnds(text)).digest('hex').slice(0, 16);

/** The chars of all the texts, with `markup` more for each. @param {Iterable<{ text: string }>} items */
const charsOf = (items, markup = 0) =>
  [...items].reduce((sum, { text }) => sum + text.length + markup, 0);

const SENTENCE_END = /[.!?]["'”’)\]]{0,3}\s+|[。！？][」』）]{0,3}\s*/g;

/** Cuts text after each sentence. The pieces keep their spaces, so they add up to the text. @param {string} text */
function splitSentences(text) {
  const ends = [...text.matchAll(SENTENCE_END)].map((match) => match.index + match[0].length);
  return [0, ...ends].map((start, index) => text.slice(start, ends[index])).filter(Boolean);
}

/** A line's indentation and bullet or number, which can change while its words stay. */
const LINE_START = /^[ \t>]*(?:[-*+] +|\d+[.)] +)?/;

/** The sentences of each line, by which a text is recognised in another. @param {string} text */
const statementsOf = (text) =>
  text
    .split(/[\r\n]/)
    .flatMap((line) => splitSentences(line.replace(LINE_START, '')))
    .map((sentence) => sentence.trim())
    .filter((sentence) => /[\p{L}\p{N}]/u.test(sentence));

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

/** Whether everything under this heading is a hard rule. @param {string} heading */
const isRuleHeading = (heading) => RULE_HEADING.test(heading);

/** Whether this text forbids or demands something. @param {string} text */
const soundsLikeRule = (text) => RULE_WORDING.test(text) || SHOUTED.test(text);

/**
 * Lines that belong together: a heading, a paragraph, a list item with its children, a table row or a fence.
 * @typedef {object} Piece
 * @property {string} text
 * @property {Piece[]} context The file's label, the headings and the table head that it stands under.
 * @property {boolean} spaced A blank line comes before it.
 * @property {number} [depth] Of a heading.
 */

/**
 * @typedef {object} Line
 * @property {string} line
 * @property {boolean} fenced It follows the line that opens a fence.
 * @property {string} [comment] The line as it was, if it started with a comment.
 */

const STARTS_PIECE = /^(?:[-*+] |\d+[.)] |\||#{1,6} |```|~~~)/;

/**
 * Cuts a file into pieces, less the frontmatter and comment blocks that an import would have hidden too.
 * @param {string} label
 * @param {string} text
 * @returns {Piece[]}
 */
const piecesOf = (label, text) => piecesFrom(label, visibleLines(text));

/** @param {string} label @param {Iterable<Line>} lines */
function piecesFrom(label, lines) {
  /** @type {Piece[]} */
  const pieces = [];
  /** @type {Piece[]} */
  let headings = [{ text: label, context: [], spaced: true, depth: 0 }];
  /** @type {Piece | undefined} */
  let tableHead;
  let gap = '\n\n';

  for (const { line, fenced, comment } of lines) {
    const last = pieces.at(-1);
    if (!fenced && line.trim() === '') {
      if (!comment) gap += '\n';
      continue;
    }
    const spaced = gap.length > 1;
    const isTableRule = /^\|[\s:|-]+$/.test(line) && !spaced;
    const runsOn = /^\s/.test(line) || (!spaced && !STARTS_PIECE.test(line));
    if (last && last.depth === undefined && (fenced || isTableRule || runsOn)) {
      last.text += gap + line;
      if (isTableRule && !fenced) tableHead = last;
    } else {
      const depth = /^#{1,6}(?= )/.exec(line)?.[0].length;
      if (depth) headings = headings.filter((heading) => (heading.depth ?? 0) < depth);
      if (!line.startsWith('|') || spaced) tableHead = undefined;
      const piece = { text: line, context: tableHead ? [...headings, tableHead] : headings, spaced, depth };
      pieces.push(piece);
      if (depth) headings = [...headings, piece];
    }
    gap = '\n';
  }
  return pieces;
}

/** @param {string} text @returns {Generator<Line>} */
function* visibleLines(text) {
  const body = text
    .replace(/^\uFEFF/, '')
    .replace(/\r\n?/g, '\n')
    .replace(/^---[ \t]*\n(?:[\s\S]*?\n)??---[ \t]*(?:\n|$)/, '');
  const lastCommentEnd = body.lastIndexOf('-->');
  let fence = '';
  for (let at = 0; at < body.length; ) {
    const lineEnd = (/** @type {number} */ from) =>
      body.includes('\n', from) ? body.indexOf('\n', from) : body.length;
    let end = lineEnd(at);
    let line = body.slice(at, end);
    const isComment = !fence && /^ {0,3}<!--/.test(line) && lastCommentEnd > at;
    if (isComment) {
      end = lineEnd(body.indexOf('-->', at));
      line = body.slice(at, end).replace(/<!--[\s\S]*?-->/g, '');
    }
    yield { line, fenced: fence !== '', comment: isComment ? body.slice(at, end) : undefined };
    at = end + 1;
    const marker = /^\s*(?:[-*+] +|\d+[.)] +)?(`{3,}(?!.*`)|~{3,})/.exec(line)?.[1];
    if (!fence) fence = marker ?? '';
    else if (marker?.startsWith(fence) && line.trim() === marker) fence = '';
  }
}

/** A rough test, by the piece's own words and its headings. @param {Piece} piece */
function isHardRule(piece) {
  if (piece.depth !== undefined) return false;
  return (
    soundsLikeRule(piece.text) || piece.context.some(({ text, depth }) => depth !== 0 && isRuleHeading(text))
  );
}

/** @param {Piece} piece */
const endsInColon = ({ text, depth }) => depth === undefined && /[:：][*_]*\s*$/.test(text);
/** @param {Piece} piece */
const canBeLedIn = ({ text }) => /^(?:[-*+] |\d+[.)] |\||```|~~~)/.test(text);

/**
 * The hard rules among a file's pieces. A line that ends in a colon goes with the list, table or fence below it.
 * @param {Piece[]} pieces
 */
function onlyRules(pieces) {
  const kept = new Set();
  /** @type {Piece | undefined} */
  let leadIn;
  for (const piece of pieces) {
    if (!canBeLedIn(piece)) leadIn = undefined;
    if (isHardRule(piece) || (leadIn && isHardRule(leadIn))) kept.add(piece).add(leadIn);
    if (!leadIn && endsInColon(piece)) leadIn = piece;
  }
  return pieces.filter((piece) => kept.has(piece));
}

/** Claude Code replaces a hook's output with a short preview if it is longer than this. */
const HOOK_CAP = 10_000;

const LABEL_ROOM = 60;
const NOTICE_ROOM = 400;
const CONTEXT_ROOM = 1_500;

/**
 * Files that are printed together, over one or more hooks.
 * @typedef {object} Group
 * @property {string} name
 * @property {number} hooks
 * @property {{ path: string, optional?: boolean }[]} files An optional file may be absent from a clone.
 * @property {string} [intro] Printed before the files.
 * @property {CoreRecipe} [core] How one of the files was made from others.
 * @property {string[]} [subagents] It gives only hard rules, and only to subagents of these types.
 * @property {string} [store] The shared store whose index it prints.
 */

/**
 * Spreads a group's files over its hooks. The defaults are what a script of format 1 does.
 * @param {Group} group
 * @param {(path: string) => string | undefined} read
 * @param {typeof isHardRule} comesFirst Asked only if the files do not fit.
 * @param {string[]} originals Where to read what does not fit.
 * @returns {{ parts: string[], omittedLines: number }}
 */
function pack(group, read, comesFirst = isHardRule, originals = group.files.map(({ path }) => path)) {
  const pieces = group.files
    .flatMap(({ path, optional }) => {
      const text = read(path);
      if (text === undefined) return optional ? [] : [standalone(missingNotice(path))];
      const all = piecesOf(`From ${path}:`, text);
      return group.subagents ? onlyRules(all) : all;
    })
    .flatMap(cutToFit);
  const intro = group.intro ? cutToFit(standalone(group.intro)) : [];

  let parts = fill([...intro, ...pieces], HOOK_CAP - LABEL_ROOM);
  let omittedLines = 0;
  if (parts.length > group.hooks) {
    const rules = new Set(pieces.filter(comesFirst));
    const others = pieces.filter((piece) => !rules.has(piece) && piece.depth === undefined);
    const all = fill([...intro, ...rules, ...others], HOOK_CAP - LABEL_ROOM - NOTICE_ROOM);
    parts = all.slice(0, group.hooks);
    omittedLines = all.slice(group.hooks).reduce((sum, part) => sum + part.lines, 0);
  }

  const paths = originals.join(', ');
  const notice = `\n\n(${omittedLines} more lines did not fit. Read the rest in ${paths.slice(0, 250)}. Tell the user to run memfleet ${group.store ? 'memory tidy' : 'distill'}.)`;
  return {
    parts: parts.map(({ text }, index) => {
      const label = `Your ${group.name.slice(0, 20)}${parts.length > 1 ? `, part ${index + 1} of ${parts.length}` : ''}.`;
      return (label + text + (omittedLines > 0 && index === parts.length - 1 ? notice : '')).trimEnd();
    }),
    omittedLines,
  };
}

/** @param {string} path */
const missingNotice = (path) => `(${path} is missing or unreadable.)`;

/** @param {string} text @returns {Piece} */
const standalone = (text) => ({ text, context: [], spaced: true });

/**
 * Hooks arrive in any order, so each part repeats the label and headings that its pieces stand under.
 * @param {Piece[]} pieces
 * @param {number} room
 */
function fill(pieces, room) {
  /** @type {{ text: string, lines: number }[]} */
  const parts = [];
  /** @type {Piece[]} */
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

/**
 * A piece too long for any hook is cut into lines, and such a line between characters.
 * @param {Piece} piece
 * @returns {Piece[]}
 */
function cutToFit(piece) {
  const most = HOOK_CAP - LABEL_ROOM - NOTICE_ROOM - 2;
  const context = piece.context.reduce((sum, { text }) => sum + text.length + 2, 0);
  const room = most - Math.min(context, CONTEXT_ROOM);
  if (piece.text.length <= room) return [piece];
  const halfRoom = new RegExp(`.{1,${Math.floor(room / 2)}}`, 'gsu');
  const lines = piece.text
    .split('\n')
    .flatMap((line) => (line.length > room ? (line.match(halfRoom) ?? []) : [line]));
  return lines.map((text, index) => ({ text, context: piece.context, spaced: piece.spaced && index === 0 }));
}

const MARKER = /[ \t]?<!--\s*memfleet:(keep|drop)\s*-->/g;

const TAG_LINE = /^<(\/?)([a-z][\w-]*)>\s*$/i;
const DIVIDER = /^ {0,3}(?:[-*_=] *){3,}$/;
const COULD_BE_TITLE = /^[^\s<>].{0,80}(?<![.!。！])$/;

/**
 * Gives the lines one way to divide a text, since `piecesFrom` knows only `#` headings and blank lines. Some personas
 * use XML tags or underlines. A marker on a line of its own moves to the end of the line that it is about.
 * @param {Line[]} lines
 * @returns {Generator<Line>}
 */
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
    /** @type {string} */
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

const STEP_NUMBER = /^[\s*_]*(?:(\d+)[.)][\s*_]|(?:step|phase|шаг|paso|schritt|étape|ステップ|步骤) ?(\d+))/i;

/** The number of the step that a text or a heading starts with. @param {string} text */
function stepNumberOf(text) {
  const [, listed, named] = STEP_NUMBER.exec(text) ?? [];
  return { number: Number(listed ?? named), isNamed: named !== undefined };
}

/**
 * Sets the `block` of each row of a table, and of each of a run of steps with all that stands between them.
 * @param {Excerpt[]} excerpts Of one source.
 */
function joinBlocks(excerpts) {
  /** @type {{ start: number, end: number }[]} */
  const runs = [];
  /** @type {{ start: number, end: number } | undefined} */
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

/**
 * @typedef {{ as: 'keep' | 'drop', directly: boolean }} Mark
 * @typedef {{ text: string, depth: number, marked?: Mark['as'] }} Heading
 */

/**
 * The least that a core can take from a source: a piece, or a sentence of a long paragraph.
 * @typedef {object} Excerpt
 * @property {string} source
 * @property {Piece} piece
 * @property {'paragraph' | 'item' | 'table-head' | 'row' | 'code' | 'other'} kind
 * @property {string} text Word for word.
 * @property {string} [joint] What stood between it and the excerpt before, in the same paragraph.
 * @property {Heading[]} headings Those above it, outermost first.
 * @property {Excerpt[]} needs What it makes no sense without, such as the line that introduces its list.
 * @property {Excerpt[]} [block] The table or the steps that it is part of, which a core has whole or not at all.
 * @property {Mark} [marked] From a `<!-- memfleet:… -->` marker on it, or on a heading above it.
 */

const LONG_PARAGRAPH = 600;
/** Indented lines, steps and a table without outer bars all run on from a paragraph's first line. */
const HAS_STRUCTURE = /\n(?:\s|\**step \d|:?-+:? *\|)/i;

/** A line that announces what follows: it ends in a colon or an arrow, or is nothing but bold. @param {Excerpt} excerpt */
const isLeadIn = ({ kind, text }) =>
  kind === 'paragraph' && (/[:：→][*_\s]*$/.test(text) || /^(\*\*|__)[^*_\n]+\1$/.test(text.trim()));

/** @param {string} source @param {string} text @returns {Excerpt[]} */
function excerptsOf(source, text) {
  const pieces = piecesFrom(source, withPlainHeadings([...visibleLines(text)]));
  /** @type {Excerpt[]} */
  const excerpts = [];
  /** @type {Heading[]} */
  let headings = [];
  /** @type {Excerpt | undefined} */
  let leadIn;
  /** @type {Excerpt | undefined} */
  let tableHead;

  for (const [index, piece] of pieces.entries()) {
    const next = pieces[index + 1];
    const kind = kindOf(piece.text);
    const markable = kind === 'code' ? (piece.text.split('\n', 1)[0] ?? '') : piece.text;
    const mark = /** @type {Mark['as'] | undefined} */ ([...markable.matchAll(MARKER)][0]?.[1]);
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

    const last = /** @type {Excerpt} */ (excerpts.at(-1));
    if (kind === 'table-head') tableHead = last;
    if (kind === 'code' && leadIn?.kind === 'item') leadIn = undefined;
    // A list with no blank line above it spells out the rule that it follows.
    const opensList = kind === 'paragraph' && next && !next.spaced && kindOf(next.text) === 'item';
    if (!depth && (isLeadIn(last) || (opensList && soundsLikeRule(last.text)))) leadIn = last;
  }
  joinBlocks(excerpts);
  return excerpts;
}

/** @param {string} text @returns {Excerpt['kind']} */
function kindOf(text) {
  if (/^\s*(?:```|~~~)/.test(text)) return 'code';
  if (/^\s*(?:[-*+]|\d+[.)]) /.test(text)) return 'item';
  if (text.startsWith('|')) return /\n\|[ \t:|-]+$/m.test(text) ? 'table-head' : 'row';
  return /^(?:>|<[a-z/]| {4})/i.test(text) ? 'other' : 'paragraph';
}

/** Never cuts inside bold, a code span or brackets. @param {string} paragraph */
function sentencesOf(paragraph) {
  /** @param {string} text */
  const isOpen = (text) =>
    ['**', '`'].some((mark) => text.split(mark).length % 2 === 0) ||
    text.split(/[([]/).length > text.split(/[)\]]/).length;
  /** @type {{ text: string, joint?: string }[]} */
  const sentences = [];
  const fragments = splitSentences(paragraph);
  let whole = '';
  /** @type {string | undefined} */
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
 * What a "Changelog" section says about keeping one has no date, and stays a rule.
 * @param {Excerpt} excerpt
 */
function isChangeLogEntry({ source, headings, needs, piece }) {
  const fileTitle = source.replace(/^.*\/|\.\w+$/g, '');
  const above = [fileTitle, ...[...headings, ...needs].map(({ text }) => text.slice(0, 200))];
  const log = above.findIndex((title) => CHANGE_LOG_TITLE.test(title));
  const ends = [piece.text.slice(0, 200), piece.text.slice(-40).replace(/^[^(]*/, '')];
  return log !== -1 && [...above.slice(log + 1), ...ends].some((text) => STAMPED.test(text));
}

/**
 * What an excerpt is to a core, from what must be in it to what never is.
 * @typedef {'name' | 'rule' | 'pinned' | 'identity' | 'voice' | 'stressed' | 'other' | 'filler' | 'dropped'} Role
 */

/**
 * Each is an excerpt's id, or a text that the excerpt or a heading above it contains.
 * @typedef {{ keep: readonly string[], drop: readonly string[] }} Pins
 */

const NAME =
  /^[\s>*_-]*(?:(?:You are|You['’]re|I am|I['’]m) (?:the |[*_`@{\p{Lu}])|(?:Your|My) name is|(?:Name|Имя|Nombre|Nom|名字|名称|姓名|名前)[*_]*\s*[:：]|你是|我是|你叫|あなたは|私は|Ты —|Я —|Тебя зовут|Меня зовут|Du bist|Tu es|Eres )/mu;
const IDENTITY_HEADING =
  /^[^\p{L}]*(?:(?:your|my|the|core|agent) )*(?:identity|who|name|role|mission|purpose|bio|about (?:me|you))\b|身份|定位|角色|使命|我是谁|自己紹介|役割|アイデンティティ|кто (?:я|ты)|роль|личность|identidad|identité|identität/iu;
const NAME_HEADING = /^[^\p{L}]*(?:name|名字|名称|名前|имя)[^\p{L}]*$/iu;
const VOICE_HEADING =
  /\b(?:voice|tone|vibe|style|personality|character|temperament|humou?r|communicat\w+|talk|speak|values|principles|truths|beliefs|traits)\b|性格|特质|特質|语气|語氣|风格|風格|沟通|溝通|原则|原則|口調|話し方|価値観|характер|стиль|тон|голос|ценности|принципы|voz|tono|estilo|stimme/i;
const BOLD_STATEMENT = /^[\s>]*(?:[-*+] |\d+[.)] )?(\*\*|__)[^*_\n]+(?:[.!。！]\1|\1[.!。！])/;
const BOLD_START = /^[\s>]*(?:[-*+] |\d+[.)] )?(?:\*\*|__)/;
const PLACEHOLDER =
  /^[\s>*_-]*(?:[(（][\s\S]*[)）]|<[^<>]*>|\{\{[^{}]*\}\}|TODO\b.*|TBD|\.{3}|…|!\[[^\]]*\]\([^)]*\))?[\s*_]*$|^[\s*_-]*[^:：\n]{1,30}[*_]*[:：][*_\s]*(?:\(.*\)[*_]?)?$/;
const ITALIC_ASIDE = /^([*_])(?!\1)[\s\S]*\1$/;
const MOST_NAMES = 3;
const LONGEST_PLACEHOLDER = 1_000;
/** What stands above excerpts is read for each of them, so its length is bounded. @param {{ text: string }} above */
const startOf = ({ text }) => text.slice(0, 1_000);
const PROSE_FENCE = /^\s*[`~]+\s*(?:text|txt|plain|plaintext|md|markdown)?[ \t]*\n/i;
const CODE_SPAN = /`[^`\n]+`/g;
/** Inside a code span, a sign is part of some program's message. @param {string} span */
const withoutSigns = (span) => span.replace(/[❌🚫⛔]/gu, '');
const REMARK_IN_CODE = /(?:^|\s)(?:#|\/\/|--) .*|[❌🚫⛔].*|\b(?:NEVER|MUST|DO NOT)\b.*/gmu;

/** Holds for as long as its words do, wherever it moves in its file. @param {Excerpt} excerpt */
const excerptId = ({ source, text }) => `${source}#${hashOf(text).slice(0, 8)}`;

/** In a program only the remarks count, since `never` and `always` are keywords too. @param {Excerpt} excerpt */
function isWordedAsRule({ kind, text }) {
  if (kind !== 'code')
    return soundsLikeRule(text.replace(CODE_SPAN, withoutSigns)) || BOLD_STATEMENT.test(text);
  return soundsLikeRule(PROSE_FENCE.test(text) ? text : (text.match(REMARK_IN_CODE) ?? []).join('\n'));
}

/**
 * @param {Excerpt[]} excerpts
 * @param {Pins} pins
 * @returns {Map<Excerpt, Role>}
 */
function assignRoles(excerpts, pins) {
  const titles = titlesOf(excerpts);
  const seen = new Set();
  let names = 0;
  /** @param {Excerpt} excerpt @returns {Role} */
  const roleOf = (excerpt) => {
    const { text, kind, headings } = excerpt;
    const needs = excerpt.needs.map(startOf);
    const mark = markOf(excerpt, pins);
    if (mark?.as === 'keep') return 'pinned';
    const fileName = excerpt.source.slice(excerpt.source.lastIndexOf('/') + 1);
    const sections = headings.filter((heading) => !titles.has(heading)).map(startOf);
    const isRule =
      isWordedAsRule(excerpt) ||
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
    const place = isRule && !soundsLikeRule(text) ? [...needs, ...headings.map(startOf)].join() : '';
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
  return new Map(excerpts.map((excerpt) => [excerpt, roleOf(excerpt)]));
}

/**
 * A file's only top heading names the file, so "# Security reviewer" does not make all of it a rule.
 * @param {Excerpt[]} excerpts
 */
function titlesOf(excerpts) {
  const titles = [...new Set(excerpts.map(({ source }) => source))].flatMap((name) => {
    const own = excerpts.filter(({ source }) => source === name);
    const [top, ...others] = new Set(own.flatMap(({ headings }) => headings.slice(0, 1)));
    const hasSections = own.some(({ headings }) => headings.length > 1);
    return top?.depth === 1 && others.length === 0 && hasSections ? [top] : [];
  });
  return new Set(titles);
}

/**
 * An id beats a marker, a marker beats a text, and a text in the excerpt beats one in a heading.
 * @param {Excerpt} excerpt
 * @param {Pins} pins
 * @returns {Mark | undefined}
 */
function markOf(excerpt, pins) {
  /** @param {(pin: string) => boolean} matches @param {boolean} directly */
  const by = (matches, directly) => {
    const as = /** @type {const} */ (['keep', 'drop']).find((kind) => pins[kind].some(matches));
    return as && { as, directly };
  };
  return (
    by((pin) => pin.startsWith(`${excerpt.source}#`) && pin === excerptId(excerpt), true) ??
    excerpt.marked ??
    by((pin) => excerpt.text.includes(pin), true) ??
    excerpt.headings.map(({ text }) => by((pin) => text.includes(pin), false)).findLast(Boolean)
  );
}

/**
 * Excerpts that enter a core together, and the part of it that they go to.
 * @typedef {{ part: 'identity' | 'rules' | 'character', excerpts: Excerpt[] }} Choice
 */

const IDENTITY_SHARE = 0.2;
/** Once the rules have spilled into a further hook, there is room for a voice too. */
const VOICE_WHEN_SPILLING = 1_500;
const HEADING_MARKUP = 9;

/**
 * Takes every hard rule, then what else fits in `room` chars, most telling first.
 * @param {Map<Excerpt, Role>} roles Of every excerpt, in order.
 * @param {number} room
 * @param {(excerpt: Excerpt) => boolean} isBanned It stays out even of its own table or steps.
 * @returns {{ required: Choice[], optional: Choice[] }} The last of the optional is the first to give way.
 */
function select(roles, room, isBanned) {
  const excerpts = [...roles.keys()];
  /** @type {Choice[]} */
  const choices = [];
  const taken = new Set();
  const tried = new Map();
  /** @type {Record<Choice['part'], Set<object>>} */
  const opened = { identity: new Set(), rules: new Set(), character: new Set() };
  const labels = new Map(excerpts.map(({ source }) => [source, { text: source }]));
  let used = 0;

  /** @param {Excerpt[]} wanted @param {Choice['part']} part */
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

  /** A scrap of a section that is one of several steps would pass for the whole step. @param {string[]} wanted */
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

/**
 * The first excerpt of every section, then the second of each, so that no section crowds out the rest.
 * @param {Excerpt[]} excerpts
 */
function roundRobin(excerpts) {
  let rank = 0;
  const ranked = excerpts.map((excerpt, index) => {
    rank = excerpts[index - 1]?.headings === excerpt.headings ? rank + 1 : 0;
    return { excerpt, rank: excerpt.kind === 'code' ? rank + 1_000 : rank };
  });
  return ranked.sort((a, b) => a.rank - b.rank).map(({ excerpt }) => excerpt);
}

const PART_TITLES = {
  identity: 'Cardinals: who you are',
  rules: 'Cardinals: your hard rules',
  character: 'Character',
};

/** The chosen excerpts, and what they need. @param {Choice[]} choices */
const shownBy = (choices) =>
  new Set(choices.flatMap(({ excerpts }) => excerpts).flatMap((excerpt) => [...excerpt.needs, excerpt]));

/**
 * @param {Excerpt[]} excerpts All of them, in order.
 * @param {Choice[]} choices
 * @param {boolean} namesSources
 */
function renderParts(excerpts, choices, namesSources) {
  return Object.entries(PART_TITLES).flatMap(([name, title]) => {
    const shown = shownBy(choices.filter(({ part }) => part === name));
    return shown.size > 0 ? [`# ${title}${renderExcerpts(excerpts, shown, namesSources)}`] : [];
  });
}

/**
 * @param {Excerpt[]} excerpts
 * @param {Set<Excerpt>} shown
 * @param {boolean} namesSources
 */
function renderExcerpts(excerpts, shown, namesSources) {
  let text = '';
  /** @type {Excerpt | undefined} */
  let last;
  const opened = new Set();
  /** @param {number} level @param {string} title */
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

/** Cuts between words, where there are any. @param {string} title */
const shortened = (title) => title.replace(/^(?=.{51})(.{1,49}(?=\s)|.{49}).*/u, '$1…');

/**
 * Says which file holds the sections that the core leaves out, in at most about `room` chars of titles.
 * @param {string[]} sources
 * @param {Excerpt[]} left
 * @param {number} room
 */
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

/** @typedef {{ name: string, text: string }} CoreSource The name is as the agent would give it, from its launch dir. */

/**
 * @typedef {object} Core
 * @property {string} text
 * @property {number} leastChars What it would take with nothing but the name, the hard rules and the pins.
 * @property {Map<Excerpt, Role>} roles Of every excerpt, in order.
 * @property {Choice[]} required What is in it whatever the budget.
 * @property {Set<Excerpt>} shown
 */

const ROUTING_SHARE = 0.08;
const TITLE_ROOM = 80;

/**
 * Whole sentences, list items, tables and steps, word for word. The same sources always give the same core.
 * @param {CoreSource[]} sources
 * @param {number} budget
 * @param {Pins} pins
 * @returns {Core}
 */
function extractCore(sources, budget, pins) {
  const excerpts = sources.flatMap(({ name, text }) => excerptsOf(name, text));
  const roles = assignRoles(excerpts, pins);
  const names = sources.map(({ name }) => name);
  /** @param {Set<Excerpt>} shown */
  const routing = (shown) => {
    const left = excerpts.filter((excerpt) => !shown.has(excerpt) && roles.get(excerpt) !== 'filler');
    return renderRouting(names, left, budget * ROUTING_SHARE);
  };
  const { required, optional } = select(
    roles,
    budget - routing(new Set()).length - TITLE_ROOM,
    (excerpt) => roles.get(excerpt) === 'dropped' && Boolean(markOf(excerpt, pins)?.directly),
  );

  /** @param {number} count */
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

/**
 * @typedef {object} StoredCore
 * @property {number} format
 * @property {string} body
 * @property {string | undefined} checksum Of the body that memfleet wrote.
 * @property {boolean} isHandEdited
 * @property {Map<string, string>} sources The hash of each source when the core was made.
 * @property {Set<string> | undefined} taken The key of each sentence that came from a source. Format 1 has none.
 */

/** @param {string} statement */
const keyOf = (statement) => hashOf(statement).slice(0, 8);

/** @param {Iterable<{ text: string }>} excerpts */
const keysIn = (excerpts) => [...excerpts].flatMap(({ text }) => statementsOf(text).map(keyOf));

/** Reads the few lines of YAML that memfleet writes, with any quotes that a formatter may leave. @param {string} file */
function parseCore(file) {
  const text = withPlainEnds(file);
  const head = /^---\n[\s\S]*?\n---\n/.exec(text)?.[0] ?? '';
  /** @param {string} name */
  const field = (name) => new RegExp(`^${name}:\\s+["']?([\\w ]*)`, 'm').exec(head)?.[1];
  const sources = [...head.matchAll(/^ {2}(["']?)(.+)\1: ["']?(\w{16})["']?$/gm)];
  const [body, checksum, taken] = [text.slice(head.length), field('checksum'), field('taken')];
  return /** @type {StoredCore} */ ({
    format: Number(field('memfleet') ?? 0),
    body,
    checksum,
    isHandEdited: checksum !== hashOf(body),
    sources: new Map(sources.map(([, , name = '', hash]) => [name.replace(/\\(["\\])/g, '$1'), hash])),
    taken: taken === undefined ? undefined : new Set(taken.split(' ')),
  });
}

/**
 * The names of the sources that have changed, come or gone since the core was made.
 * @param {StoredCore} core
 * @param {CoreSource[]} sources
 */
function changedSources(core, sources) {
  const now = new Map(sources.map(({ name, text }) => [name, hashOf(text)]));
  const names = new Set([...now.keys(), ...core.sources.keys()]);
  return [...names].filter((name) => now.get(name) !== core.sources.get(name));
}

/**
 * All that it takes to make a core again.
 * @typedef {object} CoreRecipe
 * @property {string} path Of the stored core.
 * @property {string[]} sources
 * @property {number} chars The most that it may have, hard rules excepted.
 * @property {string[]} [keep]
 * @property {string[]} [drop]
 */

/**
 * The core for today's sources. That is the stored one until a source changes, and then one that is made afresh.
 * Nothing is written.
 * @param {CoreRecipe} recipe
 * @param {(path: string) => string | undefined} read
 */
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
 * sentences that have left the sources since, and gains the rules that are new.
 * @param {Core} today
 * @param {StoredCore} stored
 * @param {CoreSource[]} sources
 */
function withRulesOf(today, { body, taken }, sources) {
  const inSources = new Set(sources.flatMap(({ text }) => statementsOf(text.replace(MARKER, ''))));
  /** @param {string} sentence */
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

/**
 * What each of a group's hooks prints.
 * @param {Group} group
 * @param {(path: string) => string | undefined} read
 */
function outputOf(group, read) {
  const { core } = group;
  const paths = group.files.map(({ path }) => path);
  const texts = new Map(
    paths.map((path) => [path, path === core?.path ? currentCore(core, read) : read(path)]),
  );

  /** @type {Set<string> | undefined} */
  let rules;
  /** @param {Piece} piece */
  const holdsRule = ({ text, depth }) => {
    rules ??= ruleStatementsIn(texts);
    return depth === undefined && statementsOf(text).some((statement) => rules?.has(statement));
  };
  const originals = paths.flatMap((path) => (path === core?.path ? core.sources : path));
  return pack(group, (path) => texts.get(path), holdsRule, originals);
}

/** All that a core of these files could not do without. @param {Map<string, string | undefined>} texts */
function ruleStatementsIn(texts) {
  const sources = [...texts].map(([name, text = '']) => ({ name, text }));
  const { required } = extractCore(sources, 0, { keep: [], drop: [] });
  return new Set([...shownBy(required)].flatMap(({ text }) => statementsOf(text)));
}

/** A SubagentStart hook adds context only through JSON. @param {Group} group @param {string} part */
const stdoutFor = ({ subagents }, part = '') =>
  subagents && part
    ? JSON.stringify({ hookSpecificOutput: { hookEventName: 'SubagentStart', additionalContext: part } })
    : part;

/** @type {{ launchDir: string, groups: Group[], readable?: string[] }} */
const manifest = JSON.parse(withPlainEnds(readFileSync(join(__dirname, 'context.json'), 'utf8')));

/** @param {string} path */
const locate = (path) =>
  path.startsWith('~/')
    ? join(realpathSync.native(homedir()), path.slice(2))
    : resolve(realpathSync.native(__dirname), manifest.launchDir, path);

/** @param {string} path */
function readSource(path) {
  try {
    return statSync(locate(path)).isFile() ? readFileSync(locate(path), 'utf8') : undefined;
  } catch {
    // A hook that fails delivers nothing at all, so one bad file must not stop the others.
    return undefined;
  }
}

/** Allows a Read of a listed file. For any other, and for a link in its place, it leaves the choice to the client. */
function answerRead() {
  try {
    const { tool_name: tool, tool_input: input } = JSON.parse(readFileSync(0, 'utf8'));
    if (tool !== 'Read' || !manifest.readable?.map(locate).includes(realpathSync.native(input.file_path)))
      return '';
    return JSON.stringify({
      hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'allow' },
    });
  } catch {
    return '';
  }
}

/** Resolves links as far as the path exists. A broken link throws. @param {string} path @returns {string} */
const realOrNew = (path) =>
  lstatSync(path, { throwIfNoEntry: false })
    ? realpathSync.native(path)
    : join(realOrNew(dirname(path)), basename(path));

/**
 * Answers the question that the client would ask about a memory of a shared store. It counts all of `.claude` as sensitive,
 * and neither a rule nor a PreToolUse hook lifts that. Instruction files, hidden files and links that lead out still ask.
 */
function answerRequest() {
  try {
    const { tool_name: tool, tool_input: input } = JSON.parse(readFileSync(0, 'utf8'));
    const path = realOrNew(resolve(input.file_path));
    const store = manifest.groups
      .flatMap((group) => (group.store ? locate(group.store) + sep : []))
      .find((dir) => path.startsWith(dir));
    const name = store ? path.slice(store.length) : '';
    const isMemory =
      /\.md$/.test(name) && !/(?:^|[/\\])(?:\.|(?:claude|claude\.local|agents)\.md$)/i.test(name);
    if (!isMemory || !['Read', 'Edit', 'Write'].includes(tool)) return '';
    return JSON.stringify({
      hookSpecificOutput: { hookEventName: 'PermissionRequest', decision: { behavior: 'allow' } },
    });
  } catch {
    return '';
  }
}

const [groupName, partNumber] = process.argv.slice(-2);
const requested = manifest.groups.find(({ name }) => name === groupName);
if (groupName === 'allow-read') process.stdout.write(answerRead());
else if (groupName === 'allow-shared') process.stdout.write(answerRequest());
else if (requested)
  process.stdout.write(stdoutFor(requested, outputOf(requested, readSource).parts[Number(partNumber) - 1]));

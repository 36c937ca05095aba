// memfleet hook, format 1, checksum 147a16bbf18f518b
// Written by memfleet, and runs without it. It prints the files in context.json for a SessionStart hook,
// which reaches the main thread and no subagent. Usage: node hook.mjs <group> <part>
import { readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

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
const isRuleHeading = (heading) => RULE_HEADING.test(heading);

/** Whether this text forbids or demands something. @param {string} text */
const soundsLikeRule = (text) => RULE_WORDING.test(text);

/**
 * Lines that belong together: a heading, a paragraph, a list item with its children, a table row or a fence.
 * @typedef {object} Piece
 * @property {string} text
 * @property {Piece[]} context The file's label, the headings and the table head that it stands under.
 * @property {boolean} spaced A blank line comes before it.
 * @property {number} [depth] Of a heading.
 */

const STARTS_PIECE = /^(?:[-*+] |\d+[.)] |\||#{1,6} |```|~~~)/;

/**
 * Cuts a file into pieces, less the frontmatter and comment blocks that an import would have hidden too.
 * @param {string} label
 * @param {string} text
 * @returns {Piece[]}
 */
function piecesOf(label, text) {
  const body = text
    .replace(/^\uFEFF/, '')
    .replace(/\r\n?/g, '\n')
    .replace(/^---[ \t]*\n(?:[\s\S]*?\n)??---[ \t]*(?:\n|$)/, '');
  /** @type {Piece[]} */
  const pieces = [];
  /** @type {Piece[]} */
  let headings = [{ text: label, context: [], spaced: true, depth: 0 }];
  /** @type {Piece | undefined} */
  let tableHead;
  let gap = '\n\n';

  for (const { line, fenced } of visibleLines(body)) {
    const last = pieces.at(-1);
    if (!fenced && line.trim() === '') {
      gap += '\n';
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

/** @param {string} body */
function* visibleLines(body) {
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
    at = end + 1;
    if (!isComment || line.trim()) yield { line, fenced: fence !== '' };
    const marker = /^\s*(`{3,}(?!.*`)|~{3,})/.exec(line)?.[1];
    if (!fence) fence = marker ?? '';
    else if (marker?.startsWith(fence) && line.trim() === marker) fence = '';
  }
}

/** @param {Piece} piece */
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

/**
 * Files that are printed together, over one or more hooks.
 * @typedef {object} Group
 * @property {string} name
 * @property {number} hooks
 * @property {{ path: string, optional?: boolean }[]} files An optional file may be absent from a clone.
 * @property {string} [intro] Printed before the files.
 */

/**
 * What each of a group's hooks prints.
 * @param {Group} group
 * @param {(path: string) => string | undefined} read
 * @returns {{ parts: string[], omittedLines: number }}
 */
function pack(group, read) {
  const pieces = group.files
    .flatMap(({ path, optional }) => {
      const text = read(path);
      if (text !== undefined) return piecesOf(`From ${path}:`, text);
      return optional ? [] : [standalone(`(${path} is missing or unreadable.)`)];
    })
    .flatMap(cutToFit);
  const intro = group.intro ? cutToFit(standalone(group.intro)) : [];

  let parts = fill([...intro, ...pieces], HOOK_CAP - LABEL_ROOM);
  let omittedLines = 0;
  if (parts.length > group.hooks) {
    const rules = new Set(pieces.filter(isHardRule));
    const others = pieces.filter((piece) => !rules.has(piece) && piece.depth === undefined);
    const all = fill([...intro, ...rules, ...others], HOOK_CAP - LABEL_ROOM - NOTICE_ROOM);
    parts = all.slice(0, group.hooks);
    omittedLines = all.slice(group.hooks).reduce((sum, part) => sum + part.lines, 0);
  }

  const paths = group.files.map(({ path }) => path).join(', ');
  const notice = `\n\n(${omittedLines} more lines did not fit. Read the rest in ${paths.slice(0, 250)}. Tell the user to run memfleet distill.)`;
  return {
    parts: parts.map(({ text }, index) => {
      const label = `Your ${group.name.slice(0, 20)}${parts.length > 1 ? `, part ${index + 1} of ${parts.length}` : ''}.`;
      return (label + text + (omittedLines > 0 && index === parts.length - 1 ? notice : '')).trimEnd();
    }),
    omittedLines,
  };
}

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

const here = fileURLToPath(new URL('.', import.meta.url));
/** @type {{ launchDir: string, groups: Group[] }} */
const manifest = JSON.parse(readFileSync(join(here, 'context.json'), 'utf8').replace(/^\uFEFF/, ''));

/** @param {string} path */
function readSource(path) {
  const file = path.startsWith('~/')
    ? join(homedir(), path.slice(2))
    : resolve(here, manifest.launchDir, path);
  try {
    return statSync(file).isFile() ? readFileSync(file, 'utf8') : undefined;
  } catch {
    // A hook that fails delivers nothing at all, so one bad file must not stop the others.
    return undefined;
  }
}

const [groupName, partNumber] = process.argv.slice(2);
const requested = manifest.groups.find(({ name }) => name === groupName);
if (requested) process.stdout.write(pack(requested, readSource).parts[Number(partNumber) - 1] ?? '');

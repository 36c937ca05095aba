import { basename, extname } from 'node:path';
import { excerpt, sumOf, unique } from '@memfleet/base/files';
import { outline, type Passage } from '@memfleet/base/markdown';
import { bodyOf, holdsHardRule, type Section, sectionsAbove } from '@memfleet/instructions';
import { isRuleHeading, soundsLikeRule } from '@memfleet/model/hook-script';
import type { MovePlace } from '../places.ts';
import { has, words } from '../select/words.ts';
import { escapeGlob } from './globs.ts';
import type { Group } from './types.ts';

const LOOKUP_HEADING = words(
  `references?\\b, index\\b, glossary, catalog, inventory, links\\b, resources, further reading, faq, troubleshoot
  change ?log, history, roadmap, structure, layout, tree\\b, map\\b, files\\b, director(?:y|ies), folders\\b
  schemas?\\b, endpoints, routes, environment variables, env vars, modules, packages, recent changes, release notes
  структур, справочник, глоссари, истори, estru[ct]+ura, referencia, référence, glos+ai?r, \\p{L}*struktur, referenz`,
  '结构|結構|目录|参考|术语|構成|構造|一覧|用語|履歴|구조|목록|참고|용어',
);

/** Headings of text that says how to work. It must stay, since an agent would not know to look it up. */
const GUIDANCE_HEADING = words(
  `commands?\\b, scripts\\b, build, test, lint, convention, style, naming, standard, guideline, principle, practice, pattern
  gotcha, pitfall, caveat, warning, important, required, polic, workflow, process, procedure, protocol, checklist, steps?\\b, before
  exception, exempt, allow, protect, generated, sensitive, secret, lock, reserved, banned, avoid, ignore, exclu, to\\b, you\\b, when\\b
  команд, соглашени, стиль, comando, commande, befehl, convenci, convenç, konvention, estilo`,
  '命令|规范|規範|约定|风格|步骤|コマンド|命名|手順|方針|注意|명령|컨벤션|스타일|주의',
);

/** Wider than a hard rule, since a false alarm here only leaves text where it is. */
const ADVICE = new RegExp(
  [
    /read[ -]?only|\b(?:warning|caution|danger|careful|beware|deprecated|generated|overwritten|frozen|immutable|untouched|by hand|manually|hands off(?! to))\b|⚠/,
    /\b(?:should|ought|shall|ha(?:ve|s) to|needs? to|cannot|can['’]t|instead|rather than)\b|[,;—(] ?not\b/,
    /(?:^|[|:;,.!(#—–*←]\s*|-\s+)(?:use|run|prefer|keep|leave|edit|put|ask|only|no(?! *[|(])|ensure|make sure|remember|stick to)\s/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'im',
);

/**
 * A "no" that describes a file and is not a rule, as in "`a.ts` (no cache)". "No manual edits" is a rule, and so is any
 * "no" after a folder.
 */
const DESCRIPTIVE_NO =
  /(?<=^[^\w`]*`[^`]*\.\w+`.*\((?:[^()]*[,;] )?)no (?!new|more|manual|direct|hand|edit|chang|touch|import|secret)/gm;
const advises = (text: string) => ADVICE.test(text.replace(DESCRIPTIVE_NO, ''));

/** A shell fence, or a row or an item that opens with a program and its arguments. */
const COMMAND =
  /^\s*(?:`{3,}|~{3,})\s*(?:\w*sh|shell|console|powershell)\b|^\s*[|*+-]\s*`(?:\.\/)?[a-z][\w./-]* [^`]+`/m;
const DATA_FENCE = /^\s*[`~]+\s*(?:json\w*|ya?ml|toml|xml|csv|sql|graphql|prisma|proto\w*|mermaid)\b/;
const TREE_LINE = /[├└│]|[|`+]--|^\s*[\w.@[\]()-]*(?:\/\S*|\.\w+)(?:\s|$)/;
/** An item that is a name or a link, alone or before what it stands for. */
const ENTRY =
  /^\s*[-*+]\s+(?:\*\*[^*]+:\*\*|(?:(?:\*\*[^*]+\*\*|`[^`]+`|\[[^\]]+\]\([^)]+\)),? ?)+(?:$|[:：(—–→-]))/;
/** An item of a history: it opens with a date, a version, or what was done. */
const EVENT = /^\s*[-*+]\s+\W*(?:\d{4}-\d\d|v?\d+\.\d+|(?:added|changed|fixed|removed)\b)/i;
const LONGEST_LABEL = 100;

function isData({ kind }: Passage, raw: string): boolean {
  const lines = raw.split('\n');
  if (kind === 'code')
    return DATA_FENCE.test(raw) || sumOf(lines, (line) => Number(TREE_LINE.test(line))) > lines.length / 2;
  if (kind === 'item') return lines.every((line) => ENTRY.test(line) || EVENT.test(line));
  if (kind === 'paragraph') return raw.length <= LONGEST_LABEL && /[:：]\**$|^\*\*[^*.!]+\*\*$/.test(raw);
  return kind !== 'other';
}

/** The one folder that a heading names, unless the text also names files outside it. */
function folderIn(heading: string, text: string, files: string[]): string | undefined {
  const existing = (paths: string[] | null) =>
    unique(paths?.map((path) => path.replace(/^\.\/|\/\**$/g, '')) ?? []).filter((path) =>
      files.some((file) => file === path || file.startsWith(`${path}/`)),
    );
  const [folder, ...others] = existing(heading.match(/[\w.-]+\/[\w./[\]*-]*/g));
  const isOutside = (path: string) => !`${path}/`.startsWith(`${folder}/`);
  const isPart = folder && !folder.startsWith('.') && !files.includes(folder) && files.some(isOutside);
  return isPart && others.length === 0 && !existing(text.match(/[\w.-]+\/[\w./-]*/g)).some(isOutside)
    ? folder
    : undefined;
}

/** The words that look like a rule, so that the owner can tell a false alarm at a glance. */
function firstAdviceIn(text: string): string {
  const isSign = (part: string) => soundsLikeRule(part) || advises(part);
  const line = text.split('\n').find(isSign) ?? '';
  const clause = line.split(/ [|#—] |(?<=\.) /).find(isSign) ?? line;
  return excerpt(clause.replace(/^[\s│├└─|#*>-]+|[\s|]+$/g, ''));
}

/** Plain numbers right below the title only count chapters. */
const isStep = ({ heading, headings }: Section) =>
  /^\W*steps?\b/i.test(heading) || (/^\W*\d+[.)] /.test(heading) && headings.length > 1);

/** Whether a rule points to what follows it, as in "Never edit the files below". */
const pointsToNext = (text: string) =>
  text.split('\n').some((line) => /\b(?:below|following)\b/i.test(line) && soundsLikeRule(line)) ||
  /[:：]\**$/.test(text);

/**
 * Where a section and its subsections can move without the user choosing it. `all` are the sections of its file, and
 * `files` are the paths that a glob could match.
 */
export function judge(
  sections: Group,
  all: Section[],
  files: () => string[],
): { place?: MovePlace; reason: string } {
  const [first] = sections;
  const above = sectionsAbove(first);
  const previous = all[all.indexOf(first) - 1];
  const text = sections.map((one) => one.text).join('\n\n');
  const fileName = basename(first.path, extname(first.path)).replace(/[-_]/g, ' ');
  const headings = [fileName, ...[...above, ...sections].map(({ heading }) => heading)];
  const introductions = above
    .filter(({ headings }) => headings.length > 0)
    .map(bodyOf)
    .join('\n');

  if (first.depth === 0) return { reason: 'it has no heading' };
  if (headings.some(isRuleHeading)) return { reason: 'it stands under a heading of rules' };
  if (sections.some(holdsHardRule) || advises(text)) {
    const quote = firstAdviceIn(text);
    return { reason: quote ? `"${quote}" may be a rule` : 'it may hold a rule' };
  }
  if (headings.some((one) => has(one, GUIDANCE_HEADING)) || COMMAND.test(text))
    return { reason: 'it holds commands or conventions' };
  if (all.some((one) => isStep(one) && [first, ...above].some(({ parent }) => parent === one.parent)))
    return { reason: 'it is part of a procedure' };
  if (soundsLikeRule(introductions) || advises(introductions) || (previous && pointsToNext(previous.text)))
    return { reason: 'it may be part of a rule above it' };

  // A rule file arrives without the text above it, which may limit what it says.
  const folder =
    first.heading.includes('/') &&
    !introductions.trim() &&
    folderIn(first.heading, text.replace(first.heading, ''), files());
  if (folder) return { place: `paths:${escapeGlob(folder)}/**`, reason: `it is about ${folder}/` };
  const isLookup =
    has(first.heading, LOOKUP_HEADING) &&
    outline(text).every((one) => isData(one, text.slice(one.start, one.end)));
  return isLookup
    ? { place: 'demand', reason: 'it is lookup material' }
    : { reason: 'it is not plainly lookup material' };
}

import { sumOf } from '@memfleet/files';
import type { Section } from './sections.ts';

/**
 * Ordered from what a subagent needs least to what it needs most. `steering` is text for the main agent, such as
 * persona and delegation.
 */
export const KINDS = [
  'steering',
  'lookup',
  'scoped',
  'background',
  'conventions',
  'commands',
  'opening',
] as const;
export type Kind = (typeof KINDS)[number];

export const KIND_LABELS: Record<Kind, string> = {
  steering: 'for the main agent',
  lookup: 'lookup material',
  scoped: 'about one part of the tree',
  background: 'background',
  conventions: 'conventions',
  commands: 'commands',
  opening: 'what the project is',
};

/** `starts` match at the start of a word, and `anywhere` is for scripts that have no spaces. */
const words = (starts: string, anywhere: string) =>
  new RegExp(
    `(?<![\\p{L}\\p{N}])(?:${starts
      .trim()
      .split(/\s*[,\n]\s*/)
      .join('|')})|${anywhere}`,
    'iu',
  );

const BY_HEADING: [Kind, RegExp][] = [
  [
    'steering',
    words(
      `persona\\b, personality, identity, your role, who you are, voice, tone\\b, communication style, respons(?:e|ding) (?:length|style|format)
      delegat, sub-?agents?, routing table, conductor, the team, agent team, escalat, when to (?:stop|ask), working style
      session[ -](?:start|end|routine|protocol|harness), (?:every|each|new) session, start here, compaction, hand-?offs?\\b
      slash commands, custom (?:skills|commands), cost optimi, model (?:selection|tiers?), models\\b(?= \\()
      делегир, личность, стиль общения, personalidad, delegaci, personnalité, persönlichkeit`,
      '人格|身份|语气|沟通|委派|子代理|口調|ペルソナ|サブエージェント|委譲|セッション開始|말투|위임',
    ),
  ],
  [
    'lookup',
    words(
      `examples?, references?, change ?log, history, roadmap, provenance, resources, links\\b, glossary, faq, troubleshoot
      (?:project|current) (?:state|status), recent, structure, layout$, key (?:files|dir), director(?:y|ies), schemas?, endpoints?, routes
      architecture(?! (?:gotchas|rules|principles|conventions)), dependencies, environment variables, available, catalog, support$
      пример, структур, архитектур, истори, ejemplo, exemplo, exemple, beispiel, estru[ct]+ura, struktur, arquite[ct]+ura, architektur`,
      '示例|结构|結構|架构|架構|目录|参考|历史|構成|構造|一覧|履歴|アーキテクチャ|예시|구조|아키텍처',
    ),
  ],
  [
    'commands',
    words(
      `commands?\\b, build\\b, building, test(?:s|ing)?\\b, lint, development$, running, verif, quality gates?
      команд, сборк, тест, comandos?, commandes, befehle`,
      '命令|构建|测试|コマンド|ビルド|テスト|명령|빌드|테스트',
    ),
  ],
  [
    'conventions',
    words(
      `conventions?, style, naming, stack$, standards?, guidelines?, principles, practices, gotchas?, pitfalls?, commit, git\\b, branch, vocabulary
      code (?:changes|quality), error handling, writing, workflow$, rules?\\b
      соглашени, стиль, convenci, convenç, konvention, estilo`,
      '规范|規範|约定|风格|規約|命名|スタイル|컨벤션|규칙|스타일',
    ),
  ],
  [
    'opening',
    words('(?:project )?overview$, project$, about$, what this, quick context, обзор', '概述|概要|简介|개요'),
  ],
];

const STEERS = /\b(?:delegat\w+|sub-?agents?|the user|founder)\b/gi;
const CHARS_PER_STEERING_WORD = 450;
/** Past this size, commands and conventions that are mostly fences and tables are a manual. */
const MANUAL_CHARS = 2_000;

/**
 * Classifies a section by its nearest heading that matches a word list, or else by its shape. Only the text that would
 * move counts, so the kind is the same after the move.
 */
export function kindOf({ headings, going, source }: Section): Kind {
  const sizeOf = (passages: typeof going) => sumOf(passages, ({ start, end }) => end - start);
  const chars = sizeOf(going);
  const isData = sizeOf(going.filter(({ kind }) => ['code', 'row', 'table-head'].includes(kind))) > chars / 2;
  const prose = going.map(({ text, kind }) => (kind === 'code' ? '' : text)).join('\n');

  const named = headings
    .toReversed()
    .flatMap(({ text }) => BY_HEADING.find(([, pattern]) => pattern.test(text.trim()))?.[0] ?? []);
  const [nearest] = named;
  if (nearest === 'steering' || named.at(-1) === 'steering') return 'steering';
  // An imported manual has a "Testing" section for each of its subjects.
  const isManual =
    isData &&
    (chars > MANUAL_CHARS || (source.isDocument && headings.length > 1 && named.at(-1) !== nearest));
  if (nearest) return isManual ? 'lookup' : nearest;
  if (headings.length === 0 && !source.isDocument && chars < MANUAL_CHARS) return 'opening';
  if (isData) return 'lookup';
  const steering = prose.match(STEERS)?.length ?? 0;
  return steering > 1 && steering * CHARS_PER_STEERING_WORD > chars ? 'steering' : 'background';
}

import { encodingProblem, formatNumber, listOf, plural } from '@memfleet/base/files';
import { Committed, type ExampleFiles, ExampleLink, Ran, SESSION, SPAWNS, Synced } from './rule.ts';
import { ruleNamed } from './rules/index.ts';

const MOST_LINES = 4;
const MOST_FILES = 7;

/** A rule's entry in the docs, as Markdown. The examples are those that its tests run. */
export function explain(id: string): string {
  const { summary, explanation, examples } = ruleNamed(id);
  const { bad, good } = examples();
  const parts = [`## ${id}`, `${summary} ${explanation}`, 'Bad:', listing(bad), 'Good:', listing(good)];
  return parts.join('\n\n');
}

function listing(example: ExampleFiles): string {
  const files = Object.entries(example);
  const shown = files.length > MOST_FILES ? [...files.slice(0, 1), ...files.slice(-2)] : files;
  const lines = shown.flatMap(([name, content], index) => [
    ...(shown !== files && index === 1 ? [`… ${files.length - shown.length} more such files`] : []),
    name.replace('$MEMORY', '<memory store>'),
    ...contentLines(content).map((line) => `    ${line}`.trimEnd()),
  ]);
  return ['```text', ...lines, '```'].join('\n');
}

function contentLines(content: ExampleFiles[string]): string[] {
  if (content === SESSION) return ['(a session was started here)'];
  if (content === SPAWNS) return ['(this subagent was spawned five times, and called no tool)'];
  if (content instanceof Synced)
    return [
      '(a sync was run)',
      ...Object.entries(content.files).flatMap(([name, own]) => [
        `(it recorded ${name.replace('$MEMORY/', '')} like this)`,
        ...contentLines(own),
      ]),
    ];
  if (content instanceof Ran)
    return [
      `(\`memfleet ${content.command}\` was run)`,
      ...Object.entries(content.files).flatMap(([name, own]) => [
        `(${name} was like this)`,
        ...contentLines(own),
      ]),
    ];
  if (content instanceof Committed) return [`(git once tracked ${listOf(Object.keys(content.files))})`];
  if (content instanceof ExampleLink) return [`(a link to ${content.target})`];
  if (content instanceof Uint8Array) return [`(${encodingProblem(content)})`];
  if (typeof content !== 'string') return [JSON.stringify(content)];
  const lines = content ? content.trimEnd().split('\n') : [];
  if (lines.length <= MOST_LINES * 2) return lines;
  return [
    ...lines.slice(0, 1),
    `… ${plural(lines.length, 'line')} and ${formatNumber(content.length)} chars in all`,
    ...lines.slice(-1),
  ];
}

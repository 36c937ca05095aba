import { dirname } from 'node:path';
import { excerpt, formatNumber, groupBy, listOf, plural } from '@memfleet/base/files';
import type { ClientReport, ClientTable, FileState } from '@memfleet/report';
import type { Part, ReportSection } from './document.ts';
import { dim, green, type Line, red, yellow } from './text.ts';

type Show = (path: string) => string;
type Problem = ClientReport['problems'][number];

const STATES: Record<FileState, Line> = {
  loads: green('loads'),
  cut: red('is cut'),
  twice: yellow('loads twice'),
  copy: 'has a copy',
  scoped: 'on demand',
  ignored: dim('ignored'),
};
const WHY_UNFOLLOWED: Record<ClientReport['unfollowed'][number]['reason'], string> = {
  'plain-text': 'it is plain text here',
  form: 'this client does not import it as it is written',
  missing: 'no such file',
  outside: 'it is outside what this client may import',
  'too-deep': 'too many hops',
  cycle: 'it leads back to a file that imports it',
};
/** More files than this in one folder, which all fare alike, share a row. */
const MOST_ALIKE = 3;
const MOST_LINES = 20;

export const problemLine = ({ file, line, cause }: Problem, show: Show, outcome: string): Line => [
  red(`${show(file)}${line ? `:${line}` : ''}`),
  `: ${cause}. ${outcome}`,
];

export function clientTableSection({ launchDir, clients, files }: ClientTable, show: Show): ReportSection {
  const alike = groupBy(files, ({ paths: [path = ''], states }) => dirname(path) + Object.values(states));
  const rows = [...alike.values()].flatMap((group) => {
    const folder = show(dirname(group[0]?.paths[0] ?? ''));
    const isFolded = group.length > MOST_ALIKE && folder !== '.';
    return (isFolded ? group.slice(0, 1) : group).map(({ paths, states }) => [
      isFolded ? `${folder}/ (${group.length} files)` : paths.map(show).join(' = '),
      ...Object.values(states).map((state) => STATES[state]),
    ]);
  });
  const table = [
    ['File', ...clients.map(({ label }) => label)],
    ...rows,
    [dim('chars in all'), ...clients.map(({ chars }) => formatNumber(chars))],
    [dim('skills listed'), ...clients.map(({ skills }) => formatNumber(skills))],
  ];
  const problems = clients.flatMap(({ label, problems: own }) =>
    own.map((problem) => problemLine(problem, show, `${label} is shown as if it were not there.`)),
  );
  const signs = [...groupBy(clients, ({ sign }) => sign)].flatMap(([sign, named]) =>
    sign ? `${named.map(({ name }) => name).join(', ')} (${show(sign)})` : [],
  );
  return {
    parts: [
      { heading: 'Clients', aside: `started in ${show(launchDir)}` },
      { table },
      ...(problems.length > 0 ? [{ list: problems }] : []),
      { legend: `In use: ${listOf(signs)}. \`report --client <name>\` shows one, with the reasons.` },
    ],
  };
}

export function clientSections(report: ClientReport, show: Show): ReportSection[] {
  const { label, launchDir, chars, files, cut, hidden, scoped, unfollowed, skills, subagents } = report;
  const section = (heading: string, lines: Line[]): ReportSection[] => {
    const more = lines.length - MOST_LINES;
    const list =
      more > 1 ? [...lines.slice(0, MOST_LINES), dim(`… and ${more} more, in --format json`)] : lines;
    return lines.length > 0 ? [{ parts: [{ heading }, { list }] }] : [];
  };
  const noteOf = ({ path, isRepeat }: ClientReport['files'][number]): Line => {
    const loss = cut.find((one) => one.path === path);
    if (!loss) return isRepeat ? yellow('loads again') : '';
    const [kept, all, cap] = [loss.keptBytes, loss.bytes, loss.cap.bytes].map(formatNumber);
    return red(`cut: ${kept} of ${all} bytes arrive, as ${loss.cap.key} is ${cap}`);
  };
  const rows = files.map((file) => [
    `${file.depth > 0 ? `${'  '.repeat(file.depth - 1)}└ ` : ''}${show(file.path)}`,
    formatNumber(file.loadedChars),
    noteOf(file),
  ]);
  const loaded: Part =
    rows.length > 0
      ? { table: [['File', 'Chars', ''], ...rows], alignRight: [1] }
      : { list: ['No instruction file loads.'] };
  const whyHidden = ({ by, reason }: ClientReport['hidden'][number]) => {
    if (!by || reason === 'config') return `${by ? show(by) : 'a setting'} turns it off`;
    return reason === 'copy' ? `${show(by)} has the same text` : `${show(by)} loads in its place`;
  };
  const byFolder = groupBy(skills, ({ path }) => dirname(path.endsWith('SKILL.md') ? dirname(path) : path));
  const byInheritance = groupBy(subagents, ({ inheritsInstructions, inheritsSkills }) => {
    const inherited = [inheritsInstructions && 'instructions', inheritsSkills && 'skills'].filter(Boolean);
    return inherited.length === 1 ? `${inherited} only` : inherited.join(' and ') || 'nothing';
  });
  const namesOf = (named: { name: string }[]) =>
    listOf(
      named.map(({ name }) => name),
      8,
    );
  return [
    {
      parts: [
        { heading: label, aside: `started in ${show(launchDir)}: ${plural(chars, 'char')} of instructions` },
        loaded,
      ],
    },
    ...section(
      'Cannot be read',
      report.problems.map((problem) => problemLine(problem, show, 'It is left out here.')),
    ),
    ...section('Not loaded', [
      ...hidden.map((file) => `${show(file.path)}: ${whyHidden(file)}`),
      ...report.passedOver.map(({ file, cause }) => `${show(file)}: ${cause}`),
      ...scoped.map(
        ({ path, globs }) => `${show(path)}: it waits until a file in ${listOf(globs, 3)} is read`,
      ),
    ]),
    ...section(
      'Imports that are not followed',
      unfollowed.map(({ path, line, written, reason, mangledTo }) => [
        `${show(path)}:${line} @${written}: ${WHY_UNFOLLOWED[reason]}`,
        yellow(mangledTo ? `, and it arrives as ${excerpt(mangledTo, 50)}` : ''),
      ]),
    ),
    ...section(
      'Skills',
      [...byFolder].map(([folder, listed]) => {
        const bare = listed.filter(({ description }) => !description).length;
        return [
          `${show(folder)}: ${namesOf(listed)}`,
          dim(bare > 0 ? ` (${bare} listed by name alone)` : ''),
        ];
      }),
    ),
    ...section(
      'Subagents inherit',
      [...byInheritance].map(([what, heirs]) => `${what}: ${namesOf(heirs)}`),
    ),
    { parts: [{ legend: `Its ${listOf(report.leftOut)} are left out.` }] },
  ];
}

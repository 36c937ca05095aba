import { posix } from 'node:path';
import { unique } from '@memfleet/base/files';
import { CLIENTS } from '@memfleet/model/clients';
import { type Cases, definition, type Layout, link } from '@memfleet/model/clients/testing';
import type { Random, Tree } from '@memfleet/sandbox';

/** Every client's names go into every tree, so that each is also seen to ignore the others'. */
const NAMES = unique([
  ...CLIENTS.flatMap(({ rootFiles }) => rootFiles),
  'agents.md',
  '.claude/CLAUDE.md',
  '.github/copilot-instructions.md',
]);
const RULES = [
  '.claude/rules/r1.md',
  '.claude/rules/sub/r2.md',
  '.github/instructions/i1.instructions.md',
  '.github/instructions/sub/i2.instructions.md',
];
const USER_FILES = unique(
  CLIENTS.flatMap(({ skillFolders }) => skillFolders.user.map((folder) => `~/${posix.dirname(folder)}`)),
).flatMap((dir) =>
  [
    'AGENTS.md',
    'AGENTS.override.md',
    'CLAUDE.md',
    'GEMINI.md',
    'copilot-instructions.md',
    'instructions/u.instructions.md',
  ].map((name) => `${dir}/${name}`),
);
const SCOPES = [
  'applyTo: "**"',
  'applyTo: "src/**"',
  'applyTo: "**/*.ts,docs/**"',
  'paths: ["src/**"]',
  'paths: ["**/*"]',
];
const FORMS = [
  ...['@%', '@%', '@%', '@./%', 'See @% first', '- @%', '> @%', '    @%', '<!-- @% -->'],
  ...[
    'See @%.',
    '(@%)',
    '"@%"',
    '**@%**',
    'me@%',
    '@%#part',
    '`@%`',
    '`` @% ``',
    '```\n@%\n```',
    '~~~\n@%\n~~~',
  ],
];
const WORDS = [
  'use @types/node here',
  'ask @alice',
  '@/components/ui',
  '@gone.md',
  '@docs',
  '@~/home.md',
  '@https://example.com/a.md',
];
const DOCS = ['docs/d1.md', 'docs/d2.md', 'docs/d3.txt', 'a/near.md', '../outside.md'];
const CHAIN = 10;

/** Each text starts with a mark that ends in `-top`, by which the order of the files shows. */
export function randomTree(random: Random, { randomConfig }: Cases): Layout {
  const { chance, pick, below } = random;
  const all = ['', 'a/', `a/${pick(['b', 'B'])}/`];
  all.push(`${all[2]}c/`);
  const dirs = all.slice(0, 1 + below(all.length));
  const paths = [
    ...['../', ...all, 'z/'].flatMap((dir) =>
      [...NAMES, ...RULES].flatMap((name) => (chance(0.3) ? dir + name : [])),
    ),
    ...USER_FILES.filter(() => chance(0.3)),
    ...DOCS,
  ];
  const inRepo = paths.filter((path) => !path.startsWith('~'));
  const located = (path: string) => posix.join('/top/repo', path.replace(/^~/, '../home'));
  const from = (path: string, target: string) =>
    posix.relative(posix.dirname(located(path)), located(target));
  let marks = 0;
  const mark = () => `MK-${++marks}`;

  const lineOf = (path: string) => {
    if (chance(0.15)) return pick(WORDS);
    if (chance(0.4))
      return `${mark()} ${pick(['text ', '日本語', 'é🙂']).repeat(below(chance(0.06) ? 6_000 : 40))} ${mark()}`;
    const sibling = paths.filter((other) => posix.dirname(other) === posix.dirname(path));
    const target = chance(0.1) ? 'docs/h1.md' : pick(pick([DOCS, sibling, inRepo]));
    return pick(FORMS).replace('%', from(path, target));
  };
  const textOf = (path: string) => {
    const head = /rules|instructions\//.test(path) && chance(0.6) ? `---\n${pick(SCOPES)}\n---\n` : '';
    const lines = [`${mark()}-top`, ...Array.from({ length: below(4) }, () => lineOf(path)), mark()];
    return `${head}${lines.join('\n\n')}\n`.replaceAll('\n', chance(0.1) ? '\r\n' : '\n');
  };

  const tree: Tree = {};
  const written: string[] = [];
  for (const path of random.shuffled(paths)) {
    const near = written.filter((other) => posix.dirname(other) === posix.dirname(path));
    const other =
      written.length > 0 && chance(0.2) ? pick(near.length > 0 && chance(0.7) ? near : written) : undefined;
    if (other) tree[path] = chance(0.5) ? link(from(path, other)) : (tree[other] ?? '');
    else {
      tree[path] = chance(0.05) ? pick(['', ' \n']) : textOf(path);
      written.push(path);
    }
  }
  for (let hop = 1; hop <= CHAIN; hop++)
    tree[`docs/h${hop}.md`] = `${mark()}-top\n@h${(hop % CHAIN) + 1}.md\n`;
  const skills = randomSkills(random, all);
  const config = randomConfig(random, dirs);
  // Outside git, a glob that starts with `**` would cover the whole disk.
  const git = chance(0.92) || JSON.stringify(config).includes('"**');
  return { tree: { ...tree, ...skills, ...config }, launchDir: dirs.at(-1)?.slice(0, -1), git };
}

function randomSkills({ chance, pick }: Random, dirs: string[]): Tree {
  const foldersOf = (scope: 'user' | 'project') =>
    unique(CLIENTS.flatMap(({ skillFolders }) => skillFolders[scope]));
  const folders = [
    ...dirs.flatMap((dir) => foldersOf('project').map((folder) => dir + folder)),
    ...foldersOf('user').map((folder) => `~/${folder}`),
  ].filter(() => chance(0.35));
  const tree: Tree = {};
  for (const [index, folder] of folders.entries()) {
    const name = `skill-${index}`;
    if (folder.endsWith('.claude/skills') && chance(0.3)) {
      tree[folder] = link('../.agents/skills');
      continue;
    }
    tree[`${folder}/${pick([name, name, 'other', `group/${name}`, `.${name}`])}/SKILL.md`] = pick([
      definition(name),
      definition(name),
      definition(name, 'disable-model-invocation: true\n'),
      definition(name, '', 'Use when: asked'),
      definition(name, '', `>\n  Two lines\n  of "${name}"`),
      definition('shared'),
      `---\ndescription: No name ${index}\n---\nBody\n`,
      `---\nname: ${name}\n---\nNo description\n`,
      'No frontmatter\n',
    ]);
  }
  return tree;
}

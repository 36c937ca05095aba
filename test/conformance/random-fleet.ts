import { dirname, posix } from 'node:path';
import {
  createSandbox,
  type Random,
  type Sandbox,
  Symlink,
  seededRandom,
  type Tree,
} from '@memfleet/sandbox';
import { hook, sized } from './case.ts';
import { type Extras, randomExtras } from './random-extras.ts';

const LAUNCH_DIRS = ['.', 'agents/a', 'agents/team/b'];
const DOCUMENT_DIRS = ['.', 'docs', 'agents', 'agents/a', 'agents/a/notes', 'agents/team/b', '../outside'];
const NAMES = [
  'n#.md',
  'n#.md',
  'n#.md',
  'two words #.md',
  'N#.MD',
  'n#.txt',
  'n#.json',
  'N#',
  '.n#.md',
  'n#.png',
  '日本#.md',
  'n_#_x.md',
];
const FORMS = [
  ...[
    '@F',
    '@F',
    '@F',
    '@F',
    'see @F now',
    '@F#part',
    '@F.',
    '@F),',
    '# @F',
    '> a\n> @F',
    '- @F',
    '1. a\n   - @F',
    '**@F**',
    '[@F](x)',
    '`a`@F',
    '| a |\n|---|\n| @F |',
  ],
  ...[
    '- `a @F b`',
    '- a <!-- @F -->',
    '<!-- a --> @F',
    '(@F)',
    'x:@F',
    '\\@F',
    '`@F`',
    '```\n@F\n```',
    '    @F',
    '<!-- @F -->',
    '<div>\n@F\n</div>',
    '@F。',
    '@gone.md',
    '@handle',
  ],
];
const OPENINGS = [
  '',
  '',
  '',
  '\uFEFF',
  '---\nkey: value\n---\n',
  '---\npaths: src/**\n---\n',
  '<!-- a\n\nb -->\n',
  '\n\n',
];

interface RandomFleet {
  sandbox: Sandbox;
  /** The type of subagent to start. */
  subagent: string | undefined;
}

/** The same seed gives the same fleet. Its sizes gather one char either side of each cap. */
export function randomFleet(seed: number, hasExtras: boolean): RandomFleet {
  const random = seededRandom(seed);
  const sandbox = createSandbox({}, { git: random.chance(0.9) });
  const launchDir = random.pick(LAUNCH_DIRS);
  const extras = hasExtras ? randomExtras(seededRandom(-seed), sandbox, launchDir) : undefined;
  sandbox.write({
    ...extras?.files,
    [`${launchDir}/.keep`]: '',
    '.memfleetrc.json': { agents: [{ name: 'probed', dir: launchDir, ...extras?.agent }] },
    ...instructionFiles(random, launchDir),
    ...settingsFiles(random, sandbox, launchDir, extras),
    ...Object.fromEntries(
      ['$MEMORY', '~/store-0', '~/store-1'].map((dir) => [`${dir}/MEMORY.md`, indexText(random)]),
    ),
    '~/.claude.json': {
      skillUsage: extras?.skillUsage,
      projects: {
        [sandbox.repo]: {
          hasClaudeMdExternalIncludesApproved: random.chance(0.5),
          hasTrustDialogAccepted: random.chance(0.5),
        },
      },
    },
    ...(random.chance(0.15) &&
      Object.fromEntries(
        Array.from({ length: 60 + random.below(30) }, (_, index) => [`untracked-file-number-${index}`, '']),
      )),
  });
  return { sandbox, subagent: extras?.subagent };
}

const saved = (random: Random, text: string) => (random.chance(0.2) ? text.replaceAll('\n', '\r\n') : text);
const aroundCap = (random: Random, cap: number) => cap + random.pick([-1, 0, 1]);
/** From the directory of one path in the sandbox to another path. */
const between = (from: string, to: string) =>
  posix.relative(posix.join('/s/repo', dirname(from)), posix.join('/s/repo', to));

function instructionFiles(random: Random, launchDir: string): Tree {
  const documents = Array.from({ length: 10 }, (_, index) =>
    posix.join(
      random.pick([launchDir, ...DOCUMENT_DIRS, launchDir]),
      random.pick(NAMES).replace('#', String(index)),
    ),
  );
  const dirs = [...new Set(['.', launchDir, dirname(launchDir)])];
  const entries = [
    ...dirs.flatMap((dir) =>
      ['CLAUDE.md', '.claude/CLAUDE.md', 'CLAUDE.local.md', 'AGENTS.md', '.claude/rules/r.md'].map((name) =>
        posix.join(dir, name),
      ),
    ),
    '../home/.claude/CLAUDE.md',
    '../home/.claude/rules/deep/r.md',
    '../CLAUDE.md',
  ].filter(() => random.chance(0.3));

  const textOf = (path: string, next: string | undefined) => {
    const importOf = (target: string, form: string) =>
      form.replace('F', () => random.pick(['', './']) + between(path, target).replaceAll(' ', '\\ '));
    const imports = Array.from({ length: random.below(4) }, () =>
      importOf(random.pick(random.chance(0.1) ? [...entries, path] : documents), random.pick(FORMS)),
    );
    // A chain through the documents makes deep nesting common.
    const chain = next && random.chance(0.6) ? [importOf(next, '@F')] : [];
    return saved(
      random,
      random.pick(OPENINGS) +
        [`Text of ${path}.`, ...chain, ...imports].join('\n\nMore.\n\n') +
        random.pick(['', '\n']),
    );
  };
  const all = [...entries, ...documents];
  const plain = documents.filter((path) => path.endsWith('.md')).slice(0, 3);
  return Object.fromEntries(
    all.map((path, index) => {
      const isLink = plain.length > 0 && !plain.includes(path) && random.chance(0.12);
      return [
        path,
        isLink
          ? new Symlink(between(path, random.pick(plain)))
          : textOf(path, documents[Math.max(0, index - entries.length + 1)]),
      ];
    }),
  );
}

function indexText(random: Random): string {
  const lines = (count: number) =>
    Array.from({ length: count }, (_, index) => (index % 9 === 4 ? '' : `- [Note ${index}](n.md)`)).join(
      '\n',
    );
  const body = random.pick([
    () => lines(3),
    () => lines(aroundCap(random, 200)),
    () => sized(aroundCap(random, 25_000), 'First', 'last', random.pick(['x', 'я'])),
    () => 'y'.repeat(aroundCap(random, 25_000)),
  ])();
  return saved(random, random.pick(OPENINGS) + body + random.pick(['', '\n', '\n\n']));
}

function settingsFiles(
  random: Random,
  sandbox: Sandbox,
  launchDir: string,
  extras: Extras | undefined,
): Tree {
  const tree: Tree = {};
  const sometimes = (probability: number, make: () => object) => (random.chance(probability) ? make() : {});
  const hookFor = (event: string) => {
    const name = `../output-${Object.keys(tree).length}`;
    const text = sized(random.pick([80, aroundCap(random, 10_000)]), name, 'end');
    tree[name] = random.chance(0.4)
      ? { hookSpecificOutput: { hookEventName: event, additionalContext: text } }
      : `${text}\n`;
    return hook(
      `cat "${sandbox.path(name)}"${random.pick(['', '', '', ' gone', '; true'])}`,
      sometimes(0.3, () => ({ matcher: random.pick(['startup', 'compact', '*']) })),
    );
  };

  const paths = [...new Set(['.', launchDir])].flatMap((dir) => [
    `${dir}/.claude/settings.json`,
    `${dir}/.claude/settings.local.json`,
  ]);
  for (const path of [...paths, '~/.claude/settings.json'].filter(() => random.chance(0.55))) {
    const events = ['SessionStart', 'UserPromptSubmit', 'SubagentStart'].filter(() => random.chance(0.3));
    const text = JSON.stringify({
      ...sometimes(0.5, () => ({
        autoMemoryDirectory: random.pick(['~/store-0', sandbox.path('~/store-1'), 'relative']),
      })),
      ...sometimes(0.15, () => ({ autoMemoryEnabled: random.chance(0.5) })),
      ...sometimes(0.1, () => ({ includeGitInstructions: random.chance(0.5) })),
      ...sometimes(0.2, () => ({
        claudeMdExcludes: [
          random.pick([
            '**/n1.md',
            '**/docs/**',
            '**/rules/**',
            sandbox.path('CLAUDE.md'),
            '**/.claude/CLAUDE.md',
          ]),
        ],
      })),
      ...sometimes(0.05, () => ({ model: 1 })),
      ...extras?.settings(),
      hooks: Object.fromEntries(events.map((event) => [event, [hookFor(event)]])),
    });
    tree[path] = random.chance(0.08) ? text.replace(/\}$/, ',}') : text;
  }
  return tree;
}

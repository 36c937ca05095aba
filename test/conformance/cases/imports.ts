import { Symlink } from '@memfleet/sandbox';
import { approval, type Case, onStart } from '../case.ts';

/** `F` is the file's name. A pair gives a name other than `name.md`. */
type Form = string | [text: string, file: string];

const IMPORTS: Form[] = [
  ...[
    '@F',
    '@./F',
    '@./sub/../F',
    'see @F now',
    '@F#part',
    '# @F',
    '> @F',
    '>@F',
    '- @F',
    '- [ ] @F',
    '| a |\n|---|\n| @F |',
    '[@F](x)',
    '[a @F b](x)',
  ],
  ...[
    '**@F**',
    '*@F*',
    '_@F_',
    'x <b>@F</b>',
    '**a**@F',
    '`a`@F',
    '<!-- a -->@F',
    'a <!-- b -->@F',
    'a\\*@F',
    'a\u3000@F',
    '~~a @F b~~',
    'a\n    @F',
  ],
  ...['- `a @F b`', '- a\n\n- `a @F b`', '- a <!-- @F -->', '<div>\n\n@F\n\n</div>'],
  ['@a\\ b.md', 'a b.md'],
  ['@README', 'README'],
  ['@p.json', 'p.json'],
  ['@P.MD', 'P.MD'],
  ['@.hidden.md', '.hidden.md'],
  ['@./日本.md', '日本.md'],
];

const PUNCTUATED: Form[] = [...'.,!?:;)]}'].map((mark) => `@F${mark}`).concat('@F).');

const NOT_IMPORTS: Form[] = [
  ...[
    '(@F)',
    'x:@F',
    'me@F',
    '"@F"',
    '@"F"',
    '\\@F',
    '@ F',
    '@import F',
    '~~@F~~',
    '|@F|',
    "@F's",
    '@F。',
    '参照@F',
    '[x](@F)',
    '![a @F b](x)',
    '@@F',
    '[x]: @F',
  ],
  ...[
    '`@F`',
    '`a @F b`',
    '- `@F`',
    '```\n@F\n```',
    '- a\n  ```\n  @F\n  ```',
    '    @F',
    '<div>\n@F\n</div>',
    '<!-- @F -->',
    'a <!-- @F --> b',
    '---\na: @F\n---\nb',
  ],
  ['@日本.md', '日本.md'],
  ['@dir', 'dir/name.md'],
  ['@n*.md', 'name.md'],
  ['@p.png', 'p.png'],
  ['@p.unknown', 'p.unknown'],
  ['@p.mdx', 'p.mdx'],
  ['@README.', 'README'],
  ['@p.json.', 'p.json'],
];

/** All the forms in one session, each in a file of its own. A mark's number is its form's place in the list. */
function allOf(name: string, forms: Form[], load: boolean): Case {
  const files = forms.flatMap((form, index) => {
    const [text, file] = typeof form === 'string' ? [form.replace('F', 'name.md'), 'name.md'] : form;
    return [
      [`d/${index}/form.md`, `${text}\n`],
      [`d/${index}/${file}`, `MK-${index}`],
    ];
  });
  const main = load ? [...forms.keys()].join(' ') : '';
  return {
    name,
    main,
    files: {
      ...Object.fromEntries(files),
      'CLAUDE.md': forms.map((_, index) => `@d/${index}/form.md`).join('\n'),
    },
  };
}

const OUTSIDE = {
  'CLAUDE.md': '@docs/root.md',
  'docs/root.md': 'MK-root',
  'a/CLAUDE.md': '@../docs/up.md @~/home.md @in.md',
  'docs/up.md': 'MK-up',
  '~/home.md': 'MK-home',
  'a/in.md': 'MK-in',
};

export const IMPORT_CASES: Case[] = [
  allOf('these forms are imports', IMPORTS, true),
  {
    ...allOf('an import of a .md file may end in punctuation', PUNCTUATED, true),
    older: { '2.1.119': '', '2.1.206': '' },
  },
  allOf('these forms are not imports', NOT_IMPORTS, false),
  {
    name: 'an absolute path is an import',
    files: ({ path }) => ({ 'CLAUDE.md': `@${path('a.md')}`, 'a.md': 'MK-a' }),
    main: 'a',
  },
  {
    name: 'four hops load, and the fifth does not',
    files: {
      'CLAUDE.md': '@1.md',
      ...Object.fromEntries([1, 2, 3, 4, 5].map((hop) => [`${hop}.md`, `MK-${hop} @${hop + 1}.md`])),
    },
    main: '1 2 3 4',
  },
  {
    name: 'a cycle loads each file once',
    files: { 'CLAUDE.md': 'MK-top @a.md', 'a.md': 'MK-a @CLAUDE.md' },
    main: 'top a',
  },
  {
    name: 'a path starts at the real location of the importing file',
    files: {
      'CLAUDE.md': new Symlink('real/c.md'),
      'real/c.md': '@x.md',
      'real/x.md': 'MK-real',
      'x.md': 'MK-no',
    },
    main: 'real',
  },
  {
    name: "an import from outside the launch dir waits for approval, even the root's own",
    dir: 'a',
    files: OUTSIDE,
    main: 'in',
  },
  {
    name: 'the approval is filed under the git root',
    dir: 'a',
    files: ({ repo }) => ({ ...OUTSIDE, '~/.claude.json': approval(repo) }),
    main: 'root up home in',
  },
  {
    name: 'an approval for the launch dir does not count',
    dir: 'a',
    files: ({ path }) => ({ ...OUTSIDE, '~/.claude.json': approval(path('a')) }),
    main: 'in',
  },
  {
    name: 'with CLAUDE_CONFIG_DIR, the approval is in that dir',
    dir: 'a',
    files: ({ repo }) => ({ ...OUTSIDE, '../config/.claude.json': approval(repo) }),
    variables: ({ path }) => ({ CLAUDE_CONFIG_DIR: path('../config') }),
    main: 'root up home in',
  },
  {
    name: "the config dir's imports need no approval",
    files: { '~/.claude/CLAUDE.md': '@~/mine.md', '~/mine.md': 'MK-mine' },
    main: 'mine',
  },
  {
    name: '@ is plain text in the index and in hook output',
    files: ({ path }) => ({
      '$MEMORY/MEMORY.md': `@a.md @${path('a.md')}`,
      '$MEMORY/a.md': 'MK-no',
      'a.md': 'MK-no',
      '.claude/settings.json': onStart('echo @a.md'),
    }),
    main: '',
  },
];

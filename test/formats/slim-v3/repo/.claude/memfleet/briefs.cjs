// memfleet briefs, format 2, checksum b1313ab9e12b2e48
// A SubagentStart hook, written by `memfleet slim`. It prints what a subagent's brief lacks: personal
// instructions, those of the launch dir, and sections that have changed. It writes nothing and starts nothing.
const { dirname, join, relative, resolve, sep } = require('node:path');
const { createHash } = require('node:crypto');
const { readFileSync, readdirSync, realpathSync, statSync } = require('node:fs');
const { homedir } = require('node:os');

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

/** Bold labels count as headings in a file that has one real heading at most. */
function sectionsIn(file, byLabels) {
  const lines = [...visibleLines(file)].filter(({ line, comment }) => !comment || line.trim());
  let section = { heading: '', depth: 0, start: 0, text: '' };
  const sections = [section];
  for (const [at, { line, fenced, start }] of lines.entries()) {
    const [, hashes = '', title] = /^(#{1,6})[ \t]+(\S.*)/.exec(line) ?? [];
    const isAlone = !lines[at - 1]?.line.trim();
    const rule = isAlone && /^[^\s<>|*`~-]/.test(line) && /^([=-])\1+\s*$/.exec(lines[at + 1]?.line ?? '');
    const label = byLabels && isAlone && /^\*\*([^*]{1,80})\*\*:?\s*$/.exec(line)?.[1];
    const depth = fenced ? 0 : hashes.length || (rule ? '=-'.indexOf(rule[1] ?? '') + 1 : label ? 7 : 0);
    if (depth) {
      section = { heading: (title ?? (label || line)).trim(), depth, start, text: '' };
      sections.push(section);
    }
    section.text += `${line}\n`;
  }
  if (byLabels === undefined && sections.length <= 2) return sectionsIn(file, true);
  return sections
    .map((one) => ({ ...one, text: one.text.replace(/^\s*\n/, '').trimEnd() }))
    .filter(({ text }) => text);
}

const isBelow = (dir, path) => path.startsWith(join(dir, sep));

/** Nearest first. */
const dirsUpFrom = (dir) => [dir, ...(dirname(dir) === dir ? [] : dirsUpFrom(dirname(dir)))];

const headOf = (text) => /^\uFEFF?---.*\n([\s\S]*?)---/.exec(text)?.[1] ?? '';

/** The client itself gives a subagent a rule that has `paths:`. */
const isScoped = (text) =>
  (/^paths:(.*(?:\n[ \t-].*)*)/m.exec(headOf(text))?.[1] ?? '')
    .split(/[\s,"'[\]]+/)
    .some((glob) => !['', '-', '**'].includes(glob));

const patternOf = (glob) =>
  RegExp(
    `^${glob.replace(/\*\*\/?|[^\w/]/g, (part) => (part[1] ? '.*' : part === '*' ? '[^/]*' : `\\${part}`))}$`,
  );

/** The instruction files that Claude Code loads for the main thread, and no others. */
function loadedFiles({
  root,
  launchDir,
  home,
  configDir,
  managedDir,
  stateFile,
  read,
  markdownIn,
  realPath,
}) {
  const jsonIn = (path) => {
    try {
      return JSON.parse(read(path).trim()) ?? {};
    } catch {
      return {};
    }
  };
  const slashed = (path) => path.replaceAll(sep, '/');
  const gitDir = /^gitdir: (.*)[/\\]\.git[/\\]worktrees/.exec(read(join(root, '.git')))?.[1];
  const mainCheckout = resolve(root, gitDir ?? '.');
  const excludes = [configDir, join(launchDir, '.claude')]
    .flatMap((dir) => [join(dir, 'settings.json'), join(dir, 'settings.local.json')])
    .flatMap((path) => jsonIn(path).claudeMdExcludes ?? [])
    .map((glob) => patternOf(String(glob)));
  const mayLeave = () =>
    jsonIn(stateFile).projects?.[slashed(mainCheckout)]?.hasClaudeMdExternalIncludesApproved;

  const seen = new Set();
  const load = (path, isUsers, hops = 0, isRule = false) => {
    const real = realPath(path);
    const needsApproval = !isUsers && (hops > 0 || (isRule && real !== path)) && !isBelow(launchDir, real);
    if (seen.has(real) || hops > 4 || excludes.some((glob) => glob.test(slashed(path)))) return [];
    const text = needsApproval && !mayLeave() ? '' : read(real);
    if (!text) return [];
    seen.add(real);
    const imports = [...visibleLines(text)]
      .flatMap(({ line, fenced }) =>
        fenced ? [] : [...line.replace(/`[^`]*`/g, '').matchAll(/(?:^|[\s*])@((?:\\ |[^\s\\#*])+)/g)],
      )
      .map(([, name = '']) => name.replace(/(?<=\.md)[.,!?:;)\]}]+$/i, '').replaceAll('\\ ', ' '))
      .map((name) => resolve(dirname(real), name.startsWith('~/') ? home + name.slice(1) : name));
    return [
      ...(isRule && isScoped(text) ? [] : [real]),
      ...imports.flatMap((one) => load(one, isUsers, hops + 1, isRule)),
    ];
  };
  const rulesIn = (dir, isUsers) =>
    markdownIn(join(dir, 'rules')).flatMap((path) => load(path, isUsers, 0, true));

  // A worktree inside its main checkout has its own copy of each committed file.
  const dirs = dirsUpFrom(launchDir).reverse();
  const own = dirs.filter((dir) => relative(dir, mainCheckout) !== '' || !gitDir);
  const tops = ['CLAUDE.md', '.claude/CLAUDE.md', 'CLAUDE.local.md'];
  const hasClaudeMd = own.some((dir) => dir !== home && tops.some((name) => read(join(dir, name))));
  const names = hasClaudeMd ? tops.slice(0, 2) : ['AGENTS.md', '.claude/AGENTS.md'];
  return [
    ...load(join(managedDir, 'CLAUDE.md'), true),
    ...load(join(configDir, 'CLAUDE.md'), true),
    ...rulesIn(configDir, true),
    ...own.flatMap((dir) => [
      ...names.flatMap((name) => load(join(dir, name), false)),
      ...rulesIn(join(dir, '.claude'), false),
    ]),
    ...dirs.flatMap((dir) => load(join(dir, 'CLAUDE.local.md'), false)),
  ];
}

/** An editor may have wrapped it. */
const BRIEF_START = /^<!-- memfleet:brief (\d+)\b[^>]*-->[ \t]*$/m;

const shortHash = (text) => createHash('sha256').update(text).digest('hex').slice(0, 10);

/** Of a definition's own words, which decide what it is spared. */
const hashOfOwn = (definition) =>
  shortHash((definition.split(BRIEF_START)[0] ?? '').replace(/[\s*_\\"'+|:>-]/g, ''));

/** The text that a brief has of each file. */
const copiesIn = (brief) =>
  new Map(
    [
      ...brief.matchAll(/^<file path="(.*)">(\n[\s\S]*?)\n<\/file>\n+(?=<file path=|## Left out|<!-- \/)/gm),
    ].map(([, name = '', text = '']) => [name, text]),
  );

/** The rows of briefs.txt. Each stands alone, so both sides of a merge conflict count. */
const rowsIn = (list) => list.split(/\r?\n/).map((line) => line.split('\t'));

/** Claude Code replaces a hook's output with a stub past 10,000 chars. The rest is for a part's first and last lines. */
const ROOM = 9_000;

const firstLineOf = ({ text }) => text.split('\n')[0] ?? '';

/** The texts of some sections, under the headings that give them their scope. */
const withHeadings = (all, some) =>
  all.flatMap((section, at) => {
    const end = all.findIndex(({ depth }, index) => index > at && depth <= section.depth);
    const below = section.depth ? all.slice(at + 1, end < 0 ? undefined : end) : [];
    if (some.includes(section)) return section.text;
    return below.some((one) => some.includes(one)) ? firstLineOf(section) : [];
  });

/** What a subagent's brief lacks today, by file. Undefined for a subagent that has no brief. */
function additionsFor(session, type) {
  const { root, launchDir, read, markdownIn, realPath } = session;
  const nameOf = (path) => (isBelow(root, path) ? relative(root, path) : path).replaceAll(sep, '/');
  const rows = rowsIn(read(join(root, '.claude/memfleet/briefs.txt')));
  const path = dirsUpFrom(launchDir)
    .flatMap((dir) => (dir === root || isBelow(root, dir) ? markdownIn(join(dir, '.claude/agents')) : []))
    .find((one) => /^name:\s*["']?(.*?)["']?\s*(?: #.*)?$/m.exec(headOf(read(one)))?.[1] === type);
  const definition = path ? read(path) : '';
  const listed = rows.filter(([, name]) => path && name === nameOf(path));
  const isBriefed = BRIEF_START.test(definition) || listed.length > 0;
  if (!isBriefed || !/omitClaudeMd\W*true/.test(headOf(definition))) return undefined;

  const copies = copiesIn(definition);
  const known = new Set(rows.map(([hash]) => hash));
  const spared = rows.filter(([, from = '']) => from === '*' || from.split(',').includes(type));
  // With other tools or another prompt, a subagent may need what slim left out by its own judgement.
  const isAsJudged = listed.some(([, , hash]) => !hash || hash === hashOfOwn(definition));
  const copied = [...copies.keys()].map((name) => realPath(join(root, name)));
  return [...new Set([...loadedFiles(session), ...copied.filter((one) => isBelow(root, one))])].map(
    (file) => {
      const name = nameOf(file);
      const copy = copies.get(name) ?? '';
      const [now, before] = [sectionsIn(read(file)), sectionsIn(copy)];
      const lacking = now.filter(
        ({ text, heading }) =>
          !spared.some(
            ([hash]) => (isAsJudged && hash === shortHash(text)) || hash === shortHash(`${name}#${heading}`),
          ) && !(known.has(shortHash(text)) ? copy.includes(text) : before.some((old) => old.text === text)),
      );
      const texts = withHeadings(now, lacking);
      const gone = before.map(firstLineOf).filter((line) => !read(file).includes(line));
      if (gone.length > 0) texts.push(`(Withdrawn, so ignore in your brief: ${gone.join('; ')})`);
      // The client imports only some kinds of file, so any that is not plainly text is named and not printed.
      const isText = /(?:\/|^)\.?[^./]+$|\.(?:md|txt|json|ya?ml|toml)$/i.test(name);
      return { name, texts: isText || texts.length === 0 ? texts : ['(Imported. Read it if it is text.)'] };
    },
  );
}

/** What each of the hooks tells the subagent. They arrive in any order, so each part names its files. */
function partsFor(additions, hooks) {
  const parts = [];
  for (const { name, texts } of additions) {
    // A section that is too long for one hook is cut at the end of a line, where it has one.
    for (const piece of texts.flatMap(
      (text) => text.match(/[\s\S]{1,8000}(?:$|\n)|[\s\S]{1,4000}/gu) ?? [],
    )) {
      let part = parts.at(-1);
      if (!part || part.text.length + name.length + piece.length > ROOM) {
        part = { text: '', names: [] };
        parts.push(part);
      }
      part.text += `${part.names.includes(name) ? '' : `\n\nFrom ${name}:`}\n\n${piece}`;
      part.names.push(name);
    }
  }
  if (parts.length === 0) return ['Brief check: your brief is complete.'];
  const unsent = [...new Set(parts.slice(hooks).flatMap(({ names }) => names))].join(', ').slice(0, 700);
  return parts.slice(0, hooks).map(({ text }, index) => {
    const rest = unsent && index === 0 ? ` More did not fit, so first read ${unsent}.` : '';
    return `Brief check: follow these instructions too. Each replaces its older version in your brief.${rest}${text}`;
  });
}

const answerWith = (part) =>
  part
    ? JSON.stringify({ hookSpecificOutput: { hookEventName: 'SubagentStart', additionalContext: part } })
    : '';

/** One bad file must not stop the others. */
function attempt(get, otherwise) {
  try {
    return get();
  } catch {
    return otherwise;
  }
}

const realPath = (path) => attempt(() => realpathSync.native(path), path);
const markdownIn = (dir) =>
  attempt(() => readdirSync(dir).sort(), []).flatMap((name) =>
    name.endsWith('.md') ? join(dir, name) : markdownIn(join(dir, name)),
  );

const { CLAUDE_PROJECT_DIR = '.', CLAUDE_CONFIG_DIR } = process.env;
const managedDirs = new Map([
  ['darwin', '/Library/Application Support/ClaudeCode'],
  ['win32', 'C:\\Program Files\\ClaudeCode'],
]);
const home = realPath(homedir());
const additions = additionsFor(
  {
    root: realPath(join(__dirname, '../..')),
    launchDir: realPath(CLAUDE_PROJECT_DIR),
    home,
    configDir: CLAUDE_CONFIG_DIR || join(home, '.claude'),
    managedDir: managedDirs.get(process.platform) ?? '/etc/claude-code',
    stateFile: join(CLAUDE_CONFIG_DIR || home, '.claude.json'),
    read: (path) =>
      attempt(() => (statSync(path).isFile() ? readFileSync(path, 'utf8') : ''), '').replaceAll('\r\n', '\n'),
    markdownIn,
    realPath,
  },
  JSON.parse(readFileSync(0, 'utf8')).agent_type,
);
const [part = 1, hooks = 1] = process.argv.slice(2).map(Number);
process.stdout.write(answerWith(additions && partsFor(additions, hooks)[part - 1]));

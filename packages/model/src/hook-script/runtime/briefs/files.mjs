import { dirname, join, relative, resolve, sep } from 'node:path';
import { visibleLines } from '../lines.mjs';

/**
 * @typedef {object} Session
 * @property {string} root Of the repo.
 * @property {string} launchDir
 * @property {string} home
 * @property {string} configDir
 * @property {string} managedDir
 * @property {string} stateFile The client's own, which says whether imports from outside are approved.
 * @property {(path: string) => string} read With LF. Empty for what cannot be read.
 * @property {(dir: string) => string[]} markdownIn At any depth.
 * @property {(path: string) => string} realPath
 */

/** @param {string} dir @param {string} path */
export const isBelow = (dir, path) => path.startsWith(join(dir, sep));

/** Nearest first. @param {string} dir @returns {string[]} */
export const dirsUpFrom = (dir) => [dir, ...(dirname(dir) === dir ? [] : dirsUpFrom(dirname(dir)))];

/** @param {string} text */
export const headOf = (text) => /^\uFEFF?---.*\n([\s\S]*?)---/.exec(text)?.[1] ?? '';

/** The client itself gives a subagent a rule that has `paths:`. @param {string} text */
const isScoped = (text) =>
  (/^paths:(.*(?:\n[ \t-].*)*)/m.exec(headOf(text))?.[1] ?? '')
    .split(/[\s,"'[\]]+/)
    .some((glob) => !['', '-', '**'].includes(glob));

/** @param {string} glob */
const patternOf = (glob) =>
  RegExp(
    `^${glob.replace(/\*\*\/?|[^\w/]/g, (part) => (part[1] ? '.*' : part === '*' ? '[^/]*' : `\\${part}`))}$`,
  );

/**
 * The instruction files that Claude Code loads for the main thread, and no others.
 * @param {Session} session
 */
export function loadedFiles({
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
  /** @param {string} path */
  const jsonIn = (path) => {
    try {
      return JSON.parse(read(path).trim()) ?? {};
    } catch {
      return {};
    }
  };
  /** @param {string} path */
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
  /** @param {string} path @param {boolean} isUsers @returns {string[]} */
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
  /** @param {string} dir @param {boolean} isUsers */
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

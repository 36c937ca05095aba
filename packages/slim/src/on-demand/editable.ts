import { basename, dirname, join, resolve } from 'node:path';
import {
  encodingProblem,
  isInside,
  memoizeWeakly,
  portablePath,
  readText,
  unique,
} from '@memfleet/base/files';
import { findComments, isMarkdown } from '@memfleet/base/markdown';
import { baseOf } from '@memfleet/instructions';
import { contextOf, type Fleet, type Instruction, readDocument } from '@memfleet/model';
import { notToCopy } from '../privacy.ts';
import { textOf, treeOf } from './repo.ts';

const OTHER_CLIENTS_FILES = [
  'AGENTS.md',
  'GEMINI.md',
  '.cursorrules',
  '.windsurfrules',
  '.github/copilot-instructions.md',
];
/** These can name more files for their client to load. */
const OTHER_CLIENTS_SETTINGS = [
  '.codex/config.toml',
  '.gemini/settings.json',
  'opencode.json',
  'opencode.jsonc',
];
const GENERATED = /\b(?:auto-?)?generated (?:by|from|file)|\bdo not edit/i;

/** Every reference to a file in any agent's instructions, whether or not the file loads through it. */
export const usesOf = (fleet: Fleet, path: string): Instruction[] =>
  fleet.agents
    .flatMap((agent) => contextOf(fleet, agent).instructions)
    .filter(({ realPath }) => realPath === path);

/** Why text must not move between this file and a committed file. The file need not exist. */
export function whyNotCommitted(fleet: Fleet, path: string): string | undefined {
  const realPath = fleet.files.realPath(path);
  if (!isInside(fleet.root, realPath)) return 'it is outside the repo';
  if (usesOf(fleet, realPath).some(({ scope }) => scope !== 'project')) return 'it is personal';
  return notToCopy(fleet, [realPath]).get(realPath);
}

const linkedFilesOf = memoizeWeakly(
  (fleet: Fleet) =>
    new Set(treeOf(fleet).flatMap((path) => (fleet.files.isLink(path) ? fleet.files.realPath(path) : []))),
);

function isReadByOtherClients(fleet: Fleet, path: string): boolean {
  const { files, root } = fleet;
  const near = (names: string[]) =>
    unique([root, baseOf(fleet, path)]).flatMap((dir) => names.map((name) => join(dir, name)));
  const seen = new Set(near(OTHER_CLIENTS_FILES).map((one) => files.realPath(one)));
  for (const one of seen)
    for (const imported of readDocument(fleet, one)?.imports ?? [])
      seen.add(files.realPath(resolve(dirname(one), imported.path)));
  const names = [portablePath(baseOf(fleet, path), path), `${portablePath(root, dirname(path))}/*`];
  return (
    OTHER_CLIENTS_FILES.includes(basename(path)) ||
    // A copy counts too, since an edit would make the two drift apart.
    [...seen].some((one) => one === path || textOf(fleet, one) === textOf(fleet, path)) ||
    near(OTHER_CLIENTS_SETTINGS).some((one) => names.some((name) => readText(files, one)?.includes(name)))
  );
}

/** Why an instruction file is left as it is. */
export function whyNotEditable(fleet: Fleet, path: string): string | undefined {
  const whyPrivate = whyNotCommitted(fleet, path);
  if (whyPrivate) return whyPrivate;
  if (isReadByOtherClients(fleet, path)) return 'other clients read it too';
  const uses = usesOf(fleet, path);
  if (linkedFilesOf(fleet).has(path) || uses.some((use) => use.path !== path))
    return 'it is also read through a link';
  const isUnderDotClaude = portablePath(fleet.root, path).split('/').includes('.claude');
  if (!isMarkdown(path) || !(isUnderDotClaude || uses.some(({ kind }) => kind !== 'import')))
    return 'it is a document of its own, which others read too';
  const text = textOf(fleet, path);
  const [first] = findComments(text);
  if (first && !text.slice(0, first.start).trim() && GENERATED.test(first.text)) return 'a tool generates it';
  const problem = encodingProblem(fleet.files.read(path) ?? new Uint8Array());
  return problem && `it is ${problem}`;
}

/** The clients that seem to be in use, and that load this file by themselves. */
export function clientsAlsoLoading(fleet: Fleet, path: string): string[] {
  const has = (...names: string[]) => names.some((name) => fleet.files.stat(join(fleet.root, name)));
  const isClaudeMd = path === join(baseOf(fleet, path), 'CLAUDE.md');
  const usesOpenCode = has('opencode.json', 'opencode.jsonc', '.opencode') && !has('AGENTS.md');
  const usesCopilot = has('.github/copilot-instructions.md', '.github/instructions', '.github/agents');
  return [
    ...(usesOpenCode && isClaudeMd ? ['OpenCode'] : []),
    ...(usesCopilot && (isClaudeMd || usesOf(fleet, path).some(({ kind }) => kind !== 'claude-md'))
      ? ['Copilot']
      : []),
  ];
}

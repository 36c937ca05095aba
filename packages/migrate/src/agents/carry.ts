import { basename } from 'node:path';
import { type FileView, isInside, listOf, MemfleetError } from '@memfleet/base/files';
import { ignoredAmong } from '@memfleet/base/git';
import type { Draft } from '@memfleet/history/plan';
import { type Fleet, showPath } from '@memfleet/model';
import type { AgentFile } from './parts.ts';

/** Writes each part under its new name, with its permissions and its time. */
export function copyFiles(draft: Draft, fleet: Fleet, parts: AgentFile[]): void {
  const { files } = draft;
  for (const { from, to, text } of parts) {
    if (to !== from && (files.stat(to) || files.isLink(to)))
      throw new MemfleetError('exists already', {
        code: 'in-the-way',
        file: to,
        nextStep: 'Move it away, or choose another name.',
      });
    const { mode, mtimeMs } = files.stat(from) ?? {};
    const content = text ?? files.read(from) ?? '';
    draft.write(to, content, {
      mode,
      mtimeMs: text ? undefined : mtimeMs,
      private: !isInside(fleet.root, to),
    });
  }
}

export function moveFiles(draft: Draft, fleet: Fleet, parts: AgentFile[]): void {
  assertStillIgnored(draft, fleet, parts);
  copyFiles(draft, fleet, parts);
  for (const { from, to } of parts) if (to !== from) draft.remove(from);
}

/** Plans can move only regular files. */
export const isMovable = (files: FileView, path: string): boolean =>
  !files.isLink(path) && files.stat(path)?.kind === 'file';

function assertStillIgnored(draft: Draft, fleet: Fleet, parts: AgentFile[]): void {
  const inRepo = parts.filter(({ to }) => isInside(fleet.root, to));
  const ignored = ignoredAmong(
    fleet,
    inRepo.flatMap(({ from, to }) => [from, to]),
  );
  const exposed = inRepo
    .filter(({ from, to }) => ignored.has(from) && !ignored.has(to))
    .map(({ to }) => showPath(fleet, to));
  if (exposed.length === 0) return;
  // git can be asked only about the ignore files that are in place now.
  if (parts.some(({ from }) => basename(from) === '.gitignore'))
    draft.warn(`Check with \`git status\` that git still ignores ${listOf(exposed)}.`);
  else
    throw new MemfleetError(`git would no longer ignore ${listOf(exposed)}`, {
      code: 'unsafe-change',
      nextStep: 'Add the new path to .gitignore first.',
    });
}

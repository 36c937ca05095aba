import { basename, dirname, join } from 'node:path';
import { isInside, listOf, MemfleetError, plural, portablePath, sumOf, unique } from '@memfleet/base/files';
import { DIR_EMPTIED, Draft, type Plan } from '@memfleet/history/plan';
import { assertChangeable, contextOf, type Fleet, showPath } from '@memfleet/model';
import { AGENT_MOVED, isPublic, PATH_RENAMED } from '@memfleet/model/store';
import { renameInRecord } from '@memfleet/slim';
import { planRoster } from '../roster.ts';
import { copyFiles, isMovable, moveFiles } from './carry.ts';
import { finishWithBriefs, fleetAfter, renameInConfig, replaceConfigEntry } from './config.ts';
import {
  assertFreeName,
  assertNoOtherAgentInside,
  assertNoStoreHasName,
  type Member,
  memberNamed,
  privateStoreOf,
  recordRenaming,
  subagentStoresOf,
} from './member.ts';
import { filesBelow, filesOfRole, movedFiles } from './parts.ts';
import { renameInSettings, warnOfMentions } from './references.ts';

/** A limit, because the journal holds a copy of every moved file. */
const LARGEST_DIR = { files: 2_000, bytes: 20_000_000 };

/** Gives an agent or a subagent another name, and moves the files that are named after it. Its memory stays its own. */
export function planRenameAgent(fleet: Fleet, name: string, next: string): Plan {
  assertChangeable(fleet);
  const member = memberNamed(fleet, name);
  assertFreeName(fleet, next);
  const draft = new Draft(fleet.files, fleet.root);
  const { agent, definition, ownDir } = member;
  recordRenaming(draft, fleet, member, next);
  const movesDir = ownDir !== undefined && ownDir === agent?.dir && basename(ownDir) === name;
  if (!movesDir && definition?.name !== name) {
    const { fleet: _, formerNames: __, ...listed } = planRoster(fleet, { rename: { [name]: next } });
    draft.include(listed);
    draft.say(`Call ${name} ${next}. It starts as before, so its memory stays where it is.`);
    renameInConfig(draft, fleet, name, next);
    return finishWithBriefs(draft, fleet);
  }

  const store = privateStoreOf(fleet, member);
  if (movesDir) moveAgentDir(draft, fleet, member, join(dirname(ownDir), next));
  else moveRole(draft, fleet, member, next);
  if (!agent) return finishWithBriefs(draft, fleet);

  const moved = movesDir ? { dir: showPath(fleet, join(dirname(ownDir), next)) } : { agent: next };
  const { name: _, ...listed } = agent.listedAs ?? { dir: showPath(fleet, agent.dir) };
  if (agent.listedAs) replaceConfigEntry(draft, fleet, agent.listedAs, { ...listed, ...moved });
  const find = () => fleetAfter(draft, fleet).agents.find((one) => one.name === next);
  // The agent may have been discovered only through its past sessions, which keep the old directory. Then it has to be
  // listed.
  if (!find()) replaceConfigEntry(draft, fleet, undefined, { ...listed, ...moved });
  renameInConfig(draft, fleet, name, next);
  if (store) {
    draft.record({ kind: AGENT_MOVED, path: store });
    draft.say(`It keeps its store, ${showPath(fleet, store)}.`);
  }
  draft.note(`Scripts that start ${name} need the new name. Its past sessions stay under the old one.`);
  return finishWithBriefs(draft, fleet);
}

function moveAgentDir(draft: Draft, fleet: Fleet, member: Member, to: string): void {
  const { files } = fleet;
  const { agent, ownDir: from = '' } = member;
  assertNoOtherAgentInside(fleet, member);
  const refuse = (cause: string) =>
    new MemfleetError(cause, {
      code: 'unsafe-change',
      file: from,
      nextStep: 'Rename the directory with `git mv`. Its settings go along, and so does its memory.',
    });
  const paths = filesBelow(files, from, (name) => {
    if (name === '.git' || name === 'node_modules')
      throw refuse(`has a ${name}, which memfleet does not move`);
    return true;
  });
  const odd = paths.find((path) => !isMovable(fleet.files, path) || basename(path) === '.git');
  if (odd) throw refuse(`has ${showPath(fleet, odd)}, a link or a special file that memfleet does not move`);
  if (
    paths.length > LARGEST_DIR.files ||
    sumOf(paths, (path) => files.stat(path)?.size ?? 0) > LARGEST_DIR.bytes
  )
    throw refuse('is too large to move in a way that can be undone');
  if (agent && isInside(from, contextOf(fleet, agent).memory.dir))
    throw new MemfleetError('names a store inside the directory that would move', {
      code: 'unsafe-change',
      file: contextOf(fleet, agent).memory.setting?.file.path,
      nextStep: 'Rename the directory with `git mv`, and correct autoMemoryDirectory there.',
    });
  if (files.list(to).length > 0)
    throw new MemfleetError('exists already', {
      code: 'in-the-way',
      file: to,
      nextStep: 'Choose another name.',
    });

  moveFiles(draft, fleet, movedFiles(paths, from, to));
  draft.record({ kind: DIR_EMPTIED, path: from });
  recordRename(draft, fleet, from, to);
  draft.say(`Move ${showPath(fleet, from)} to ${showPath(fleet, to)}, with ${plural(paths.length, 'file')}.`);
  const importers = fleet.agents
    .flatMap((other) => contextOf(fleet, other).instructionsThroughPointers())
    .flatMap(({ path, importedBy }) =>
      importedBy && isInside(from, path) && !isInside(from, importedBy.file.path) ? importedBy.file.path : [],
    );
  if (importers.length > 0)
    draft.warn(`Correct the old path in ${listOf(unique(importers).map((path) => showPath(fleet, path)))}.`);
}

/** The client finds a subagent's store by its name. */
function moveRole(draft: Draft, fleet: Fleet, member: Member, next: string): void {
  const parts = filesOfRole(fleet, member, next);
  moveFiles(draft, fleet, parts);
  renameInRecord(draft, fleet, member.name, next);
  for (const { from, to } of parts) if (from !== to) recordRename(draft, fleet, from, to);
  draft.say(
    `Move ${showPath(fleet, parts[0]?.from ?? '')} to ${showPath(fleet, parts[0]?.to ?? '')}, with the new name in it.`,
  );
  for (const dir of subagentStoresOf(fleet, member)) {
    const to = join(dirname(dir), next);
    assertNoStoreHasName(fleet, [to], next);
    const paths = filesBelow(fleet.files, dir);
    const odd = fleet.files.isLink(dir) ? dir : paths.find((path) => !isMovable(fleet.files, path));
    if (odd)
      throw new MemfleetError('is a link or a special file, which memfleet does not move', {
        code: 'unsafe-change',
        file: odd,
        nextStep: "Rename the subagent and its store's folder yourself.",
      });
    // A `memory: user` store may also serve a subagent of the old name in another project, so it is copied and not
    // moved.
    const isOwn = isInside(fleet.root, dir);
    // Also for an empty store, so that an undo takes along what is saved there later.
    if (isOwn) recordRename(draft, fleet, dir, to);
    if (paths.length === 0) continue;
    draft.allow(to);
    (isOwn ? moveFiles : copyFiles)(draft, fleet, movedFiles(paths, dir, to));
    if (isOwn) draft.record({ kind: DIR_EMPTIED, path: dir });
    draft.say(`${isOwn ? 'Move' : 'Copy'} its store to ${showPath(fleet, to)}.`, { gives: [to] });
    if (!isOwn) draft.note(`${showPath(fleet, dir)} stays, since other projects may use it.`);
  }
  if (subagentStoresOf(fleet, member).some((dir) => !isPublic(fleet, dir)))
    draft.note(
      `Git does not carry its store. In another checkout, or on another machine, \`memfleet lint\` says how to bring along what it has saved there. A \`sync --user-store\` needs the new name.`,
    );
  renameInSettings(draft, fleet, member.name, next);
  warnOfMentions(draft, fleet, member);
}

const recordRename = (draft: Draft, { root }: Fleet, from: string, to: string) =>
  draft.record({ kind: PATH_RENAMED, path: to, details: { from: portablePath(root, from) } });

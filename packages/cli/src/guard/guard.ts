import { basename, dirname, join } from 'node:path';
import { type FileView, listOf, portablePath, selfAndAncestors, unique } from '@memfleet/base/files';
import { findSecrets } from '@memfleet/base/secrets';
import type { Environment } from '@memfleet/model';
import { INDEX_NAME, INDEX_REMINDER } from '@memfleet/model/claude-code';
import { capIndex, isNote, listStore, shareOfCap, unreachedNotes } from '@memfleet/model/store';
import { mayHaveSynced } from '@memfleet/sync';
import { isRewrite, type Save, saveIn } from './save.ts';
import type { FileKind } from './watched.ts';

/** These need the whole model, which an ordinary save must not pay for. */
type FleetChecks = typeof import('./fleet-checks.ts');

export interface GuardContext {
  files: FileView;
  environment: Environment;
  loadChecks(): Promise<FleetChecks>;
}

export type Answer =
  { permissionDecision: 'deny'; permissionDecisionReason: string } | { additionalContext: string };

/** How far below its index a topic file is looked for. */
const DEEPEST = 4;

/** What to tell the client about a write that is about to happen. It never grants a permission. */
export async function guard(
  kind: FileKind,
  input: unknown,
  context: GuardContext,
): Promise<Answer | undefined> {
  const { files, environment, loadChecks } = context;
  const save = saveIn(files, input);
  if (!save) return undefined;
  if (kind === 'instructions') {
    const grows = save.after.length > (save.before?.length ?? 0);
    return told(grows ? (await loadChecks()).budgetNote(environment, save) : undefined);
  }

  const kinds = newCredentialsIn(save);
  if (kinds.length > 0)
    return {
      permissionDecision: 'deny',
      permissionDecisionReason: `memfleet: nothing was saved, because this memory has a credential in it (${listOf(kinds)}). Save it again without the value, and name the variable or vault entry that holds it.`,
    };

  // A history that is busy or broken is no reason to keep back the notes below.
  if (isRewrite(save) && mayHaveSynced(context, environment.variables.CLAUDE_PROJECT_DIR ?? '.'))
    await (await loadChecks()).recordBeforeRewrite(environment).catch(() => {});
  if (basename(save.file) !== INDEX_NAME) return told(orphanNote(files, save));
  const mayBeFull = shareOfCap(capIndex(save.after.trim())) >= INDEX_REMINDER.from;
  return told(mayBeFull ? (await loadChecks()).standingNote(save) : undefined);
}

export const told = (note: string | undefined) =>
  note ? { additionalContext: `memfleet: ${note}` } : undefined;

/** A credential that was already in the file must not block other edits. Lint reports it. */
function newCredentialsIn({ before = '', after }: Save): string[] {
  const added = findSecrets(after).filter(({ value }) => !before.includes(value));
  return unique(added.map(({ kind }) => kind));
}

function orphanNote(files: FileView, { file, before }: Save): string | undefined {
  const ancestors = selfAndAncestors(dirname(file)).slice(0, DEEPEST);
  const dir = ancestors.find((one) => files.stat(join(one, INDEX_NAME))) ?? dirname(file);
  const name = portablePath(dir, file);
  const isOutOfReach = (notes: string[]) => unreachedNotes(files, dir, notes).includes(name);
  // Reading every note is slow, so that is skipped for a new file, which no note is likely to link to.
  const isOrphan =
    isOutOfReach([name]) &&
    (before === undefined || isOutOfReach(listStore(files, dir).names.filter(isNote)));
  return isOrphan
    ? `no line of ${INDEX_NAME} leads to ${name} yet. Later sessions will not find it until you add one.`
    : undefined;
}

import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { diskView, MemfleetError, readExactText } from '@memfleet/base/files';
import { editableOf, type MemoryPlan, planEdit, type Selection, type StoreChoice } from '@memfleet/memory';
import { type Fleet, loadFleet } from '@memfleet/model';

/**
 * Opens a private copy of a memory in the user's editor, and passes the plan to `settle`. If `settle` returns false,
 * the copy is kept and its path is returned. If the edit fails, the error names the copy.
 */
export async function editMemory(
  fleet: Fleet,
  selection: Selection,
  choice: StoreChoice,
  settle: (plan: MemoryPlan, fleet: Fleet) => Promise<boolean>,
): Promise<string | undefined> {
  const { root, environment } = fleet;
  const { name, text: before } = editableOf(fleet, selection, choice);
  const dir = mkdtempSync(join(tmpdir(), 'memfleet-edit-'));
  const file = join(dir, name);
  writeFileSync(file, before, { mode: 0o600 });
  try {
    runEditor(file);
    const after = readExactText(diskView(), file) ?? '';
    // Agents go on saving while the editor is open.
    const now = loadFleet({ dir: root, environment });
    if (!(await settle(planEdit(now, selection, { ...choice, before, after }), now))) return file;
  } catch (error) {
    const saved = diskView().read(file);
    if (saved?.length && !Buffer.from(before).equals(saved)) {
      const {
        message,
        code,
        nextStep = '',
      } = error instanceof MemfleetError ? error : new MemfleetError(String(error), { code: 'unexpected' });
      throw new MemfleetError(message, {
        code,
        nextStep: `Your text is kept in ${file}. ${nextStep}`.trim(),
      });
    }
    rmSync(dir, { recursive: true });
    throw error;
  }
  rmSync(dir, { recursive: true });
  return undefined;
}

/** As git does it: the variable is a command line, and the file's name is passed as an argument. */
function runEditor(file: string): void {
  const isWindows = process.platform === 'win32';
  const named = process.env.VISUAL || process.env.EDITOR;
  if (!named && !process.stdin.isTTY)
    throw new MemfleetError('there is no terminal to open an editor in', {
      code: 'usage',
      nextStep: 'Name a command in VISUAL or EDITOR.',
    });
  const editor = named || (isWindows ? 'notepad' : 'vi');
  const { status } = spawnSync(`${editor} ${isWindows ? '"%MEMFLEET_FILE%"' : '"$MEMFLEET_FILE"'}`, {
    shell: true,
    // The output of `--format json` stays JSON.
    stdio: ['inherit', process.stdout.isTTY ? 'inherit' : 2, 'inherit'],
    env: { ...process.env, MEMFLEET_FILE: file },
  });
  if (status !== 0)
    throw new MemfleetError(`the editor, ${editor}, ended with an error, so nothing was changed`, {
      code: 'usage',
      nextStep: 'VISUAL or EDITOR names the editor.',
    });
}

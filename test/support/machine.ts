import { mkdirSync, readFileSync } from 'node:fs';
import { projectKey } from '@memfleet/model/claude-code';
import { createSandbox, type Tree } from '@memfleet/sandbox';

/** A home with projects in `~/code`. Commands run in a folder that is no project. */
export function machineWith(indexes: Record<string, string>, tree: Tree = {}) {
  const sandbox = createSandbox(tree, { git: false });
  const rootOf = (name: string) => sandbox.path(name === '~' ? name : `~/code/${name}`);
  const folderOf = (name: string) => `$SESSIONS/${projectKey(rootOf(name))}`;
  const indexOf = (name: string) => `${folderOf(name)}/memory/MEMORY.md`;
  const save = (name: string, text: string) => sandbox.write({ [indexOf(name)]: text });
  for (const [name, text] of Object.entries(indexes)) {
    mkdirSync(rootOf(name), { recursive: true });
    save(name, text);
  }
  const read = (name: string) => readFileSync(sandbox.path(indexOf(name)), 'utf8');
  return { ...sandbox, rootOf, folderOf, indexOf, save, read };
}

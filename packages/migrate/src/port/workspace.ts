import { join } from 'node:path';
import {
  decode,
  encodingProblem,
  type FileView,
  isFile,
  lineEndingOf,
  listBelow,
  readExactText,
  withLineEnding,
} from '@memfleet/base/files';
import { applyEdits, bodyStart, formatPointer, parsing, readInstructions } from '@memfleet/base/markdown';
import { maskSecrets } from '@memfleet/base/secrets';
import { namesAFile } from '@memfleet/model';
import type { OpenClawWorkspace } from './roster.ts';

const PERSONA_FILES = ['IDENTITY.md', 'SOUL.md', 'TOOLS.md'];
const PRIVATE_FILES = ['MEMORY.md', 'USER.md'];
const NOTES_DIR = 'memory';

/** If the agent follows its old instructions and writes these in its directory, they still stay out of git. */
const GITIGNORE = `# Private. The real ones are in this agent's memory store.\n${[...PRIVATE_FILES, `${NOTES_DIR}/`].map((name) => `/${name}\n`).join('')}`;

/** What a workspace becomes, by file name. */
export interface Ported {
  inRepo: Map<string, string>;
  inStore: Map<string, string | Uint8Array>;
  /** Files in which a credential was replaced by stars. */
  masked: string[];
  /** What is not carried over. */
  left: string[];
}

export function portWorkspace(files: FileView, { id, dir }: OpenClawWorkspace): Ported {
  const masked: string[] = [];
  const withoutSecrets = (name: string, text: string) => {
    const clean = maskSecrets(text);
    if (clean !== text) masked.push(name);
    return clean;
  };
  const read = (name: string) => withoutSecrets(name, readExactText(files, join(dir, name)) ?? '');
  const present = (names: string[]) => names.filter((name) => isFile(files, join(dir, name)));

  const inRepo = new Map([['.gitignore', GITIGNORE]]);
  const personas = present(PERSONA_FILES);
  for (const name of personas) inRepo.set(name, withoutImports(join(dir, name), read(name)));
  inRepo.set(
    'CLAUDE.md',
    withPointers(withoutImports(join(dir, 'AGENTS.md'), read('AGENTS.md') || `# ${id}\n`), personas),
  );

  const inStore: Ported['inStore'] = new Map();
  for (const name of present(PRIVATE_FILES)) inStore.set(name, read(name));
  for (const name of present(
    listBelow(files, join(dir, NOTES_DIR)).map((entry) => `${NOTES_DIR}/${entry.name}`),
  )) {
    const bytes = files.read(join(dir, name)) as Uint8Array;
    inStore.set(name, encodingProblem(bytes) ? bytes : withoutSecrets(name, decode(bytes)));
  }

  const carried = ['AGENTS.md', NOTES_DIR, ...PERSONA_FILES, ...PRIVATE_FILES];
  const left = files
    .list(dir)
    .filter(({ name }) => !carried.includes(name) && !name.startsWith('.'))
    .map(({ name, kind }) => (kind === 'dir' ? `${name}/` : name));
  return { inRepo, inStore, masked, left };
}

/** `@file` was plain text in OpenClaw. Here it would be an import, and could show a private file to subagents. */
function withoutImports(file: string, text: string): string {
  const { imports } = parsing(file, () => readInstructions(text));
  return applyEdits(
    text,
    imports.filter(namesAFile).map(({ start }) => ({ start, end: start + 1, text: '' })),
  );
}

function withPointers(text: string, personas: string[]): string {
  const pointers = personas.map(
    (path) =>
      `- ${formatPointer({ path, kind: path === 'TOOLS.md' ? 'reference' : 'persona', fromRoot: false })}\n`,
  );
  const start = bodyStart(text);
  return applyEdits(text, [
    {
      start,
      end: start,
      text: pointers.length > 0 ? withLineEnding(`${pointers.join('')}\n`, lineEndingOf(text)) : '',
    },
  ]);
}

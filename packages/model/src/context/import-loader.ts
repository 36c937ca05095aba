import { dirname, extname, resolve } from 'node:path';
import { assertWithin, expandHome, isInside, lineAt, memoize, memoizeWeakly } from '@memfleet/base/files';
import { picomatch } from '@memfleet/base/lazy';
import { fieldsAsRead, type Pointer } from '@memfleet/base/markdown';
import { IMPORTABLE_EXTENSIONS, INSTRUCTION_CAP_BYTES, MAX_IMPORT_HOPS } from '../claude-code/index.ts';
import { type InstructionDocument, readDocument } from '../documents.ts';
import type { Agent, Workspace } from '../fleet/types.ts';
import { externalImportApproval } from './client-state.ts';
import { isScoped } from './fields.ts';
import { clientPath, type Instruction, importChain, type SkipReason } from './instruction.ts';
import type { Settings } from './settings.ts';

export type TopFile = Pick<Instruction, 'path' | 'kind' | 'scope'>;

function pointerTarget({ root, environment }: Workspace, agent: Agent, { path, fromRoot }: Pointer): string {
  return resolve(fromRoot ? root : agent.dir, expandHome(path, environment.home));
}

/** Loads a file and then its imports, depth first, and each file at most once for the agent. */
export function loader(
  workspace: Workspace,
  agent: Agent,
  settings: Settings,
  throughPointers: boolean,
): (start: TopFile) => Instruction[] {
  const { files, client } = workspace;
  const seen = new Set<string>();
  let referenceCount = 0;
  const excludes = settings.files.flatMap(({ data }) => data.claudeMdExcludes ?? []).filter(Boolean);
  const isExcluded = excludes.length > 0 ? picomatch().matcherOf(excludes, { dot: true }) : () => false;

  const whySkipped = (file: Instruction): SkipReason | undefined => {
    const stat = files.stat(file.path);
    if (!stat) return 'missing';
    if (stat.kind !== 'file') return 'not-a-file';
    if (file.importedBy?.at.punctuated && !client.punctuatedImports) return 'punctuated';
    if (seen.has(client.loadsLinkedFileOnce ? file.realPath : clientPath(file)))
      return importChain(file).some(({ realPath }) => realPath === file.realPath) ? 'cycle' : 'repeat';
    if (file.depth > MAX_IMPORT_HOPS) return 'too-deep';
    if (
      file.scope !== 'managed' &&
      (isExcluded(clientPath(file)) || (client.checksLinks && isExcluded(file.path)))
    )
      return 'excluded';
    if (needsApproval(file) && externalImportApproval(workspace, agent) !== 'approved') return 'unapproved';
    const extension = extname(file.path);
    if (extension && !IMPORTABLE_EXTENSIONS.has(extension.slice(1).toLowerCase())) return 'not-text';
    return client.instructionCap && stat.size > INSTRUCTION_CAP_BYTES ? 'too-large' : undefined;
  };

  const needsApproval = ({ kind, scope, path, realPath }: Instruction) => {
    const isOutside = (one: string) => scope !== 'user' && !isInside(agent.dir, one);
    return kind === 'import'
      ? isOutside(path) || (client.checksLinks && isOutside(realPath))
      : kind === 'rule' && client.checksLinks && path !== realPath && isOutside(realPath);
  };

  const visit = (file: Instruction, underRule: boolean, visited: Instruction[]): void => {
    visited.push(file);
    file.skipped = whySkipped(file);
    const document = file.skipped ? undefined : readDocument(workspace, file.realPath);
    if (file.skipped === 'not-text' && !client.forgetsUnreadLinks) seen.add(file.realPath);
    if (!document) return;
    seen.add(file.realPath).add(file.path);
    file.document = document;
    if (document.visible === '') file.skipped = 'empty';
    // A scoped rule waits for a matching file, but what it imports does not.
    else if (underRule && isScoped(fieldsAsRead(document.text) ?? {})) file.skipped = 'scoped';

    const references = throughPointers
      ? withPointers(workspace, agent, file, document)
      : importsOf(workspace)(file.realPath);
    referenceCount += references.length;
    assertWithin('instructions', referenceCount, file.path);
    const { scope, depth } = file;
    for (const { at, path, pointer, line } of references)
      visit(instructionAt(path, 'import', scope, depth + 1, { file, at, pointer, line }), underRule, visited);
  };

  // Every field is there from the start, because objects of one shape are much faster to work with.
  const instructionAt = (
    path: string,
    kind: Instruction['kind'],
    scope: Instruction['scope'],
    depth: number,
    importedBy?: Instruction['importedBy'],
  ): Instruction => ({
    path,
    realPath: files.realPath(path),
    kind,
    scope,
    depth,
    importedBy,
    document: undefined,
    skipped: undefined,
  });

  return ({ path, kind, scope }) => {
    const visited: Instruction[] = [];
    visit(instructionAt(path, kind, scope, 0), kind === 'rule', visited);
    return visited;
  };
}

interface Reference extends Omit<NonNullable<Instruction['importedBy']>, 'file'> {
  path: string;
}

/** An import leads to the same file whichever agent loads it. */
const importsOf = memoizeWeakly((workspace: Workspace) =>
  memoize((realPath: string): Reference[] => {
    const { imports, text } = readDocument(workspace, realPath) as InstructionDocument;
    return imports.map((at) => ({
      at,
      path: resolve(dirname(realPath), expandHome(at.path, workspace.environment.home)),
      pointer: undefined,
      line: lineAt(text, at.start),
    }));
  }),
);

function withPointers(
  workspace: Workspace,
  agent: Agent,
  { realPath }: Instruction,
  { pointers, text }: InstructionDocument,
): Reference[] {
  const followed = pointers.map((at) => ({
    at: { ...at, punctuated: false },
    path: pointerTarget(workspace, agent, at),
    pointer: at.kind,
    line: lineAt(text, at.start),
  }));
  return [...importsOf(workspace)(realPath), ...followed].sort((a, b) => a.at.start - b.at.start);
}

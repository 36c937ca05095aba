import { dirname, extname, resolve } from 'node:path';
import { assertWithin, expandHome, isInside, lineAt } from '@memfleet/files';
import { frontmatterOf, type Pointer } from '@memfleet/markdown';
import picomatch from 'picomatch';
import { IMPORTABLE_EXTENSIONS, INSTRUCTION_CAP_BYTES, MAX_IMPORT_HOPS } from '../client.ts';
import { readDocument } from '../documents.ts';
import type { Agent, Place } from '../fleet/types.ts';
import { externalImportApproval } from './approval.ts';
import { clientPath, type Instruction, importChain, type SkipReason } from './instruction.ts';
import type { Settings } from './settings.ts';

export type Start = Pick<Instruction, 'path' | 'kind' | 'scope'>;

export function pointerTarget(
  { root, environment }: Place,
  agent: Agent,
  { path, fromRoot }: Pointer,
): string {
  return resolve(fromRoot ? root : agent.dir, expandHome(path, environment.home));
}

/** Loads a file and then its imports, depth first, and each file at most once for the agent. */
export function loader(
  place: Place,
  agent: Agent,
  settings: Settings,
  throughPointers: boolean,
): (start: Start) => Instruction[] {
  const { files, client } = place;
  const seen = new Set<string>();
  let referenceCount = 0;
  const excludes = settings.files.flatMap(({ data }) => data.claudeMdExcludes ?? []).filter(Boolean);
  const isExcluded = excludes.length > 0 ? picomatch(excludes, { dot: true }) : () => false;

  const whySkipped = (file: Instruction): SkipReason | undefined => {
    const stat = files.stat(file.path);
    const extension = extname(file.path).slice(1).toLowerCase();
    if (!stat) return 'missing';
    if (stat.kind !== 'file') return 'not-a-file';
    if (file.importedBy?.at.punctuated && !client.punctuatedImports) return 'punctuated';
    if (seen.has(client.loadsLinkedFileOnce ? file.realPath : clientPath(file)))
      return importChain(file).some(({ realPath }) => realPath === file.realPath) ? 'cycle' : 'repeat';
    if (file.depth > MAX_IMPORT_HOPS) return 'too-deep';
    const names = [clientPath(file), ...(client.checksLinks ? [file.path] : [])];
    if (file.scope !== 'managed' && names.some((name) => isExcluded(name))) return 'excluded';
    if (needsApproval(file) && externalImportApproval(place, agent) !== 'approved') return 'unapproved';
    if (extname(file.path) && !IMPORTABLE_EXTENSIONS.has(extension)) return 'not-text';
    return client.instructionCap && stat.size > INSTRUCTION_CAP_BYTES ? 'too-large' : undefined;
  };

  const needsApproval = ({ kind, scope, path, realPath }: Instruction) => {
    const isOutside = (...paths: string[]) =>
      scope !== 'user' && paths.some((one) => !isInside(agent.dir, one));
    return kind === 'import'
      ? isOutside(path, client.checksLinks ? realPath : path)
      : kind === 'rule' && client.checksLinks && path !== realPath && isOutside(realPath);
  };

  const visit = (file: Instruction, underRule: boolean): Instruction[] => {
    file.skipped = whySkipped(file);
    const document = file.skipped ? undefined : readDocument(place, file.realPath);
    if (file.skipped === 'not-text' && !client.forgetsUnreadLinks) seen.add(file.realPath);
    if (!document) return [file];
    seen.add(file.realPath).add(file.path);
    file.document = document;
    if (document.visible === '') file.skipped = 'empty';
    // A scoped rule waits for a matching file, but what it imports does not.
    else if (underRule && isScoped(document.text)) file.skipped = 'scoped';

    const imports = document.imports.map((at) => ({
      at,
      path: resolve(dirname(file.realPath), expandHome(at.path, place.environment.home)),
      pointer: undefined,
    }));
    const pointers = (throughPointers ? document.pointers : []).map((at) => ({
      at: { ...at, punctuated: false },
      path: pointerTarget(place, agent, at),
      pointer: at.kind,
    }));
    const references = [...imports, ...pointers].sort((a, b) => a.at.start - b.at.start);
    referenceCount += references.length;
    assertWithin('instructions', referenceCount, file.path);
    const imported = references.flatMap(({ at, path, pointer }) => {
      const importedBy = { file, at, pointer, line: lineAt(document.text, at.start) };
      const { scope, depth } = file;
      return visit(
        { path, realPath: files.realPath(path), kind: 'import', scope, depth: depth + 1, importedBy },
        underRule,
      );
    });
    return [file, ...imported];
  };

  return (start) =>
    visit({ ...start, realPath: files.realPath(start.path), depth: 0 }, start.kind === 'rule');
}

function isScoped(text: string): boolean {
  const globs = [frontmatterOf(text).paths].flat().filter((glob) => typeof glob === 'string');
  return globs
    .flatMap((glob) => glob.split(','))
    .some((glob) => !['', '**'].includes(glob.trim().replace(/\/\*\*$/, '')));
}

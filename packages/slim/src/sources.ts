import { basename, dirname, join, resolve, sep } from 'node:path';
import {
  encodingProblem,
  groupBy,
  isFile,
  isInside,
  memoizeWeakly,
  portablePath,
  readExactText,
  unique,
} from '@memfleet/files';
import { privateAmong } from '@memfleet/git';
import { withoutPersona } from '@memfleet/instructions';
import type { Import } from '@memfleet/markdown';
import { isMarkdown } from '@memfleet/markdown';
import {
  type Agent,
  contextOf,
  type Fleet,
  type Instruction,
  importChain,
  readDocument,
} from '@memfleet/model';
import type { PlacedFile, SlimRecord } from './record-types.ts';

/** A file whose sections slim can place. */
export interface InstructionSource {
  path: string;
  /** From the root. */
  name: string;
  text: string;
  /** The instruction file that gets the pointers to where its text goes. */
  home: string;
  /** It is or was imported, so it can leave as a whole. */
  isDocument: boolean;
  /** People or other tools read it too, so it is never edited. */
  isShared: boolean;
  /** What an earlier run made of it. */
  placed: PlacedFile | undefined;
  /** Its imports of files that exist. */
  imports: (Import & { target: string })[];
}

/** An inherited file that slim leaves as it is. */
export interface FixedFile {
  path: string;
  chars: number;
  reason: string;
}

/** The directory that an instruction file speaks for. */
export function baseOf({ root }: Fleet, home: string): string {
  const at = home.indexOf(`${sep}.claude${sep}`, root.length);
  return at === -1 ? dirname(home) : home.slice(0, at);
}

const readersByFile = memoizeWeakly((fleet: Fleet) =>
  groupBy(
    fleet.agents.flatMap((agent) =>
      contextOf(fleet, agent).loadedInstructions.map(({ realPath }) => ({ agent, realPath })),
    ),
    ({ realPath }) => realPath,
  ),
);

export const readersOf = (fleet: Fleet, path: string): Agent[] =>
  readersByFile(fleet)
    .get(path)
    ?.map(({ agent }) => agent) ?? [];

export function sourcesOf(
  fleet: Fleet,
  record: SlimRecord,
): { sources: InstructionSource[]; fixed: FixedFile[] } {
  const { files, root } = fleet;
  const locate = (name: string) => files.realPath(join(root, name));
  const copies = new Set(
    record.files.flatMap(({ extract, copied }) => (extract && copied ? locate(extract) : [])),
  );
  const uses = groupBy(
    fleet.agents.flatMap((agent) => contextOf(fleet, agent).instructions),
    ({ realPath }) => realPath,
  );
  const loaded = fleet.selected.flatMap((agent) => contextOf(fleet, agent).loadedInstructions);
  const inherited = new Map(
    loaded.filter(({ realPath }) => !copies.has(realPath)).map((file) => [file.realPath, file]),
  );
  const placed = record.files.filter(
    ({ path, home }) =>
      inherited.has(locate(home)) && isFile(files, locate(path)) && !inherited.has(locate(path)),
  );
  const privateBecause = privateAmong(
    fleet,
    [...inherited.keys()].filter((path) => isInside(root, path)),
  );

  const isOnlyImported = (path: string) =>
    uses.get(path)?.every(({ importedBy, skipped }) => importedBy || skipped === 'shadowed') ?? false;
  const whyFixed = (file: Instruction): string | undefined => {
    const { realPath, scope } = file;
    if (!isInside(root, realPath)) return 'it is outside the repo';
    const hidden = scope === 'local' ? 'it is private' : privateBecause.get(realPath);
    if (hidden) return `${hidden}, and what moved out of it could be committed`;
    if (file.importedBy && encodingProblem(files.read(realPath) as Uint8Array)) return 'it is not UTF-8';
    const importers = [
      ...importChain(file),
      ...(uses.get(realPath) ?? []).flatMap(({ importedBy }) => importedBy?.file ?? []),
    ];
    const isEditable = ({ realPath: path, scope: itsScope }: Instruction) =>
      isInside(root, path) &&
      isMarkdown(path) &&
      itsScope !== 'local' &&
      !privateBecause.has(path) &&
      (inherited.has(path) || copies.has(path));
    return importers.every(isEditable) ? undefined : 'a file that slim does not edit imports it';
  };

  const homeOf = (file: Instruction): string => {
    const top = importChain(file).at(-1) ?? file;
    const isBeside = (other: Instruction) =>
      other.kind === 'claude-md' && !whyFixed(other) && baseOf(fleet, other.path) === baseOf(fleet, top.path);
    return (top.kind === 'claude-md' ? top : ([...inherited.values()].find(isBeside) ?? top)).realPath;
  };
  const sourceAt = (
    path: string,
    home: string,
    isDocument: boolean,
    earlier?: PlacedFile,
  ): InstructionSource => ({
    path,
    name: portablePath(root, path),
    text: withoutPersona(readExactText(files, path) ?? ''),
    home,
    isDocument,
    isShared: isDocument && !(isMarkdown(path) && portablePath(root, path).split('/').includes('.claude')),
    placed: earlier,
    imports: (readDocument(fleet, path)?.imports ?? [])
      .map((at) => ({
        ...at,
        target: files.realPath(resolve(dirname(path), at.path.replace(/^~(?=\/)/, fleet.environment.home))),
      }))
      .filter(({ target }) => isFile(files, target)),
  });

  const [sources, fixed]: [InstructionSource[], FixedFile[]] = [[], []];
  for (const [path, file] of inherited) {
    const reason = whyFixed(file);
    if (reason) fixed.push({ path, chars: file.document?.visible.length ?? 0, reason });
    else sources.push(sourceAt(path, homeOf(file), isOnlyImported(path)));
  }
  for (const file of placed)
    sources.push(sourceAt(locate(file.path), locate(file.home), Boolean(file.extract), file));
  return { sources, fixed };
}

const OTHER_TOOLS_FILES = [
  'AGENTS.md',
  'GEMINI.md',
  '.cursorrules',
  '.windsurfrules',
  '.github/copilot-instructions.md',
];

/** The names under which other coding agents read this very file. */
export const otherNamesOf = (fleet: Fleet, path: string): string[] =>
  unique([
    ...OTHER_TOOLS_FILES.filter((name) => fleet.files.realPath(join(baseOf(fleet, path), name)) === path),
    ...OTHER_TOOLS_FILES.filter((name) => name === basename(path)),
  ]);

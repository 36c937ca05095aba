import { join, resolve } from 'node:path';
import { decode, expandHome, type FileView, parseStored } from '@memfleet/base/files';
import * as z from 'zod/mini';
import type { CoreRecipe } from './runtime/core/current.mjs';

export const MANIFEST_NAME = 'context.json';
const MANIFEST_VERSION = 4;

export interface PrintedFile {
  /** Relative to the launch dir, or starting with `~/`. */
  path: string;
  /** Absent from some clones, and so not reported as missing. */
  optional?: boolean;
}

/** Files that are printed together, over one or more hooks. */
export interface Group {
  name: string;
  hooks: number;
  files: PrintedFile[];
  intro?: string;
  /** How one of the files was made, so that the hook can make it again when its sources change. */
  core?: CoreRecipe;
  /** If set, the group prints only the files' hard rules, and only for subagents of these types. */
  subagents?: string[];
  /** The path of the shared store whose index it prints. Its memories can be read and edited without asking. */
  store?: string;
}

/** The user's choices, which later runs of `distill` reuse. The hook does not read them. */
export interface DistillChoices {
  /** Every file that is delivered, whole or through the core. */
  sources: string[];
  /** Those that are delivered although no pointer names them. */
  include?: string[];
  budget?: number;
  full?: boolean;
  /** The passages that were pinned and dropped. */
  keep?: string[];
  drop?: string[];
}

/** What a generated hook prints. */
export interface Manifest {
  /** Version 1 has no `core`, `subagents` or `readable`, version 2 no `store`, and version 3 no `usesFleetScript`. */
  version: 1 | 2 | 3 | 4;
  /** Its hooks run the repo's script, and it has none beside it. */
  usesFleetScript?: boolean;
  /** Relative to the manifest's own directory. */
  launchDir: string;
  groups: Group[];
  /** Files outside the launch dir that the agent may read without being asked. Paths are written as in `PrintedFile`. */
  readable?: string[];
  distill?: DistillChoices;
}

const optionalList = z.optional(z.array(z.string()));
const schema: z.ZodMiniType<Manifest> = z.lazy(() =>
  z.object({
    version: z.literal([1, 2, 3, 4]),
    usesFleetScript: z.optional(z.boolean()),
    launchDir: z.string(),
    groups: z.array(
      z.object({
        name: z.string().check(z.regex(/^[a-z-]+$/)),
        hooks: z.int().check(z.positive(), z.maximum(10_000)),
        files: z.array(z.object({ path: z.string(), optional: z.optional(z.boolean()) })),
        intro: z.optional(z.string()),
        subagents: optionalList,
        store: z.optional(z.string()),
        core: z.optional(
          z.object({
            path: z.string(),
            sources: z.array(z.string()),
            chars: z.int(),
            keep: optionalList,
            drop: optionalList,
          }),
        ),
      }),
    ),
    readable: optionalList,
    distill: z.optional(
      z.object({
        sources: z.array(z.string()),
        include: optionalList,
        budget: z.optional(z.int()),
        full: z.optional(z.boolean()),
        keep: optionalList,
        drop: optionalList,
      }),
    ),
  }),
);

/** The oldest version that can hold these groups, so that an upgrade rewrites no manifest. */
export function manifestVersionFor(groups: Group[], usesFleetScript: boolean): Manifest['version'] {
  if (usesFleetScript) return MANIFEST_VERSION;
  return groups.some(({ store }) => store) ? 3 : 2;
}

const FORMAT = {
  name: 'hook manifest',
  version: MANIFEST_VERSION,
  schema,
  whenDamaged: 'Correct it, or delete it and run `memfleet distill`.',
};

/** By content, since agents often have the same manifest. */
const parsed = new WeakMap<Uint8Array, Manifest>();

/** The result is shared between callers, so change only a copy. */
export function readManifest(files: FileView, dir: string): Manifest | undefined {
  const file = join(dir, MANIFEST_NAME);
  const bytes = files.read(file);
  if (!bytes) return undefined;
  if (!parsed.has(bytes)) parsed.set(bytes, parseStored(FORMAT, file, decode(bytes)));
  return parsed.get(bytes);
}

export function resolvePrinted(
  path: string,
  { launchDir, home }: { launchDir: string; home: string },
): string {
  return resolve(launchDir, expandHome(path, home));
}

import { MemfleetError } from './errors.ts';
import { formatNumber } from './wording.ts';

const MIB = 1024 * 1024;

/** Each limit is far above what real fleets need, and low enough for a command to finish within a 512 MB heap. */
export const LIMITS = {
  fileBytes: { most: 32 * MIB, of: 'bytes' },
  readBytes: { most: 128 * MIB, of: 'bytes of different files to read, up to this one' },
  settingsBytes: { most: MIB, of: 'bytes of settings' },
  settingsDepth: { most: 500, of: 'levels of nesting' },
  hooks: { most: 500, of: 'hooks' },
  hookChars: { most: 32 * MIB, of: "chars printed by one agent's hooks" },
  globChars: { most: 1_000, of: 'chars in one glob' },
  agents: { most: 1_000, of: 'agents' },
  instructions: { most: 2_000, of: 'rules and imports for one agent' },
  listed: { most: 10_000, of: 'skills, commands or subagents in one folder' },
  storeFiles: { most: 20_000, of: 'files in one memory store' },
  storeBytes: { most: 32 * MIB, of: 'bytes in one memory store' },
  storeDepth: { most: 32, of: 'levels of folders in one memory store' },
} as const;

export function assertWithin(limit: keyof typeof LIMITS, amount: number, file: string): void {
  const { most, of } = LIMITS[limit];
  if (amount > most)
    throw new MemfleetError(`more than ${formatNumber(most)} ${of}`, {
      code: 'past-limit',
      file,
      nextStep: "That is past memfleet's limit. Move some of it elsewhere.",
    });
}

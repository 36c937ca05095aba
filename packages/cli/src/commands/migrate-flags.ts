import type { MigrateOptions } from '@memfleet/migrate';
import type { SplitFlags } from '../split-flags.ts';

export type MigrateFlags = SplitFlags & MigrateOptions & { wizard?: boolean };

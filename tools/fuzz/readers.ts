import type { IAsyncProperty } from 'fast-check';
import { hooks } from './hooks.ts';
import { imports, index } from './markdown.ts';
import { transcripts } from './transcripts.ts';

export const READERS = { imports, index, hooks, transcripts } as Record<string, IAsyncProperty<unknown>>;

/** A case that could not be compared is skipped. A run fails unless two in three were compared. */
export const FEW_SKIPS = { maxSkipsPerRun: 0.5 };

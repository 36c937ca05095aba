import { fingerprint, unique } from '@memfleet/files';
import type { DistillChoices } from '@memfleet/hooks';
import { type Fleet, showPath } from '@memfleet/model';
import type { Draft } from '@memfleet/plan';
import type { Pins } from './core/roles.ts';
import type { Source } from './sources.ts';

export interface PinOptions {
  /** Passages that are always in a core, each by its id or by a text that it or its heading contains. */
  pin?: string[];
  /** Passages that never are. */
  drop?: string[];
}

const ID = /^(.+\.(?:md|txt))#[0-9a-f]{8}$/i;

/** Holds for as long as the passage's words do, wherever it moves in its file. */
export const passageId = (fleet: Fleet, path: string, text: string): string =>
  `${showPath(fleet, path)}#${fingerprint(text).slice(0, 8)}`;

/** The pins of an earlier run with this run's over them, less those for other agents' files. */
export function pinsOf(
  fleet: Fleet,
  sources: Source[],
  earlier: DistillChoices | undefined,
  { pin = [], drop = [] }: PinOptions,
): Pins {
  const files = sources.map(({ path }) => showPath(fleet, path));
  const merged = (before: string[] = [], added: string[], removed: string[]) =>
    unique([...before.filter((one) => !removed.includes(one)), ...added]).filter(
      (one) => !ID.test(one) || files.includes(one.slice(0, one.lastIndexOf('#'))),
    );
  return { keep: merged(earlier?.keep, pin, drop), drop: merged(earlier?.drop, drop, pin) };
}

/** Leaves out, with a warning, the pins whose passages have been reworded or removed. */
export function withoutStale(draft: Draft, pins: Pins, ids: Set<string>): Pins {
  const isLive = (pin: string) => !ID.test(pin) || ids.has(pin);
  for (const pin of [...pins.keep, ...pins.drop].filter((one) => !isLive(one)))
    draft.warn(`The passage ${pin} has changed or gone, so it is no longer pinned or dropped.`);
  return { keep: pins.keep.filter(isLive), drop: pins.drop.filter(isLive) };
}

import { unique } from '@memfleet/base/files';
import type { Draft } from '@memfleet/history/plan';
import { type Fleet, showPath } from '@memfleet/model';
import type { CoreRecipe, DistillChoices, Pins } from '@memfleet/model/hook-script';
import type { DeliveredFile } from './sources.ts';

export interface CorePinOptions {
  /** Passages that are always in a core, each by its id or by a text that it or its heading contains. */
  pin?: string[];
  /** Passages that are never in a core. */
  drop?: string[];
}

const ID = /^(.+\.(?:md|txt)|\S*[^\s#])#[0-9a-f]{8}$/i;

/** Changes the file in a passage's id. The hook's ids start at the launch dir, and the user's at the root. */
function renamed(id: string, names: [from: string, to: string][]): string {
  const [from, to] = names.find(([name]) => name === ID.exec(id)?.[1]) ?? [];
  return from ? to + id.slice(from.length) : id;
}

export const passageId = (fleet: Fleet, sources: DeliveredFile[], excerptId: string): string =>
  renamed(
    excerptId,
    sources.map(({ name, path }) => [name, showPath(fleet, path)]),
  );

/** The pins with those of the config, as the hook needs them. */
export function pinsForRecipe(
  fleet: Fleet,
  sources: DeliveredFile[],
  pins: Pins,
): Pick<CoreRecipe, 'keep' | 'drop'> {
  const names = sources.map(({ name, path }): [string, string] => [showPath(fleet, path), name]);
  const of = (kind: keyof Pins) => {
    const all = [...(fleet.config.distill?.[kind] ?? []), ...pins[kind].map((pin) => renamed(pin, names))];
    return all.length > 0 ? all : undefined;
  };
  return { keep: of('keep'), drop: of('drop') };
}

/** The earlier run's pins, overridden by this run's. Pins for other agents' files are left out. */
export function pinsOf(
  fleet: Fleet,
  sources: DeliveredFile[],
  earlier: DistillChoices | undefined,
  { pin = [], drop = [] }: CorePinOptions,
): Pins {
  const files = sources.map(({ path }) => showPath(fleet, path));
  // Earlier pins all named this hook's files, so an unknown path dates from before the agent was renamed or copied.
  const withCurrentPath = (one: string) => {
    const file = ID.exec(one)?.[1] ?? '';
    const source = files.includes(file)
      ? undefined
      : sources
          .filter(({ name }) => file.endsWith(`/${name}`))
          .sort((a, b) => b.name.length - a.name.length)[0];
    return source ? showPath(fleet, source.path) + one.slice(file.length) : one;
  };
  const merged = (before: string[] = [], added: string[], removed: string[]) =>
    unique([...before.map(withCurrentPath).filter((one) => !removed.includes(one)), ...added]).filter(
      (one) => !ID.test(one) || files.includes(one.slice(0, one.lastIndexOf('#'))),
    );
  return { keep: merged(earlier?.keep, pin, drop), drop: merged(earlier?.drop, drop, pin) };
}

/** Leaves out, with a warning, the pins whose passages have been reworded or removed. */
export function withoutStale(draft: Draft, pins: Pins, passages: { id: string }[]): Pins {
  const ids = new Set(passages.map(({ id }) => id));
  const isLive = (pin: string) => !ID.test(pin) || ids.has(pin);
  for (const pin of [...pins.keep, ...pins.drop].filter((one) => !isLive(one)))
    draft.warn(`The passage ${pin} has changed or gone, so it is no longer pinned or dropped.`);
  return { keep: pins.keep.filter(isLive), drop: pins.drop.filter(isLive) };
}

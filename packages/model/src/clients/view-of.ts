import { groupBy, memoize, memoizeWeakly } from '@memfleet/base/files';
import type { Fleet } from '../index.ts';
import type { ClientDescriptor } from './descriptor.ts';
import { asTrusted } from './trusted.ts';
import type { ClientView } from './view.ts';
import { Walk } from './walk.ts';

const views = memoizeWeakly((fleet: Fleet) =>
  memoize((client: ClientDescriptor) =>
    memoize((launchDir: string): ClientView => {
      const walk = new Walk(fleet, client, launchDir);
      walk.tryTo(() => client.load(walk));
      const arrived = walk.view.loaded.filter(({ arrives }) => arrives.trim());
      const arrivals = [...groupBy(arrived, ({ realPath }) => realPath).values()];
      return { ...walk.view, twice: arrivals.filter(({ length }) => length > 1) };
    }),
  ),
);

/** Reads only `fleet.files`, so it works on the files that a plan would leave. */
export const viewOf = (fleet: Fleet, client: ClientDescriptor, launchDir = fleet.root): ClientView =>
  views(fleet)(client)(launchDir);

/** The view on a machine whose user has trusted the project. */
export const trustedViewOf = (fleet: Fleet, client: ClientDescriptor, launchDir?: string): ClientView =>
  viewOf(asTrusted(fleet), client, launchDir);

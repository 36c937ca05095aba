import { excerpt, groupBy, isInside, listOf, plural, sumOf } from '@memfleet/base/files';
import { showPath } from '@memfleet/model';
import { clientsInUse, lossesOf } from '@memfleet/model/clients';
import type { Note, Plan } from '../plan/index.ts';
import type { Effect } from './effect.ts';

/** What a plan takes from the other coding clients in use, in words. */
export function takenFromClients({ before, after }: Effect, { changes }: Plan): Note[] {
  const changed = changes.map(({ path }) => path).filter((path) => isInside(before.root, path));
  const clients = changed.length > 0 ? clientsInUse(before).map(({ client }) => client) : [];
  return [...groupBy(lossesOf(clients, before, after, changed), ({ client }) => client)].map(
    ([client, own]) => ({
      level: 'warning',
      message: `${client.label} will stop loading ${plural(
        sumOf(own, ({ lines }) => lines.length),
        'line',
      )} of ${listOf(
        own.map(({ path }) => showPath(before, path)),
        3,
      )}, such as "${excerpt(own[0]?.lines.find((line) => !line.startsWith('#')) ?? own[0]?.lines[0] ?? '', 60)}". If it is not in use here, list those that are under "clients" in the config.`,
    }),
  );
}

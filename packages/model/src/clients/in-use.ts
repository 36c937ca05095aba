import { join } from 'node:path';
import { type ErrorDetails, listOf, MemfleetError } from '@memfleet/base/files';
import type { Fleet } from '../index.ts';
import type { ClientDescriptor } from './descriptor.ts';
import { CLIENTS, OTHER_CLIENTS } from './list.ts';

interface ClientInUse {
  client: ClientDescriptor;
  /** The file or folder that shows that the client is used, or memfleet's config if that lists the client. */
  sign: string;
}

const GENERIC_SIGNS = ['AGENTS.md', '.agents'];

export function clientNamed(name: string, blame: ErrorDetails = { code: 'unknown-name' }): ClientDescriptor {
  const client = CLIENTS.find((known) => known.name === name);
  if (client) return client;
  const nextStep = `Choose from ${listOf(
    CLIENTS.map((known) => known.name),
    CLIENTS.length,
  )}.`;
  throw new MemfleetError(`no client is named "${name}"`, { ...blame, nextStep });
}

/** The clients other than Claude Code: those that the config names, else those with a sign in the root. */
export function clientsInUse(fleet: Fleet): ClientInUse[] {
  const { config, configFile, root } = fleet;
  const named = config.clients?.map((name) =>
    clientNamed(name, { code: 'invalid-config', file: configFile }),
  );
  return OTHER_CLIENTS.flatMap((client) => {
    const sign = named ? named.includes(client) && (configFile ?? root) : firstIn(fleet, client.signs);
    return sign ? [{ client, sign }] : [];
  });
}

/** A path such as AGENTS.md, which suggests another client without saying which. Undefined if the config lists `clients`. */
export const sharedSignOf = (fleet: Fleet): string | undefined =>
  fleet.config.clients ? undefined : firstIn(fleet, GENERIC_SIGNS);

const firstIn = ({ files, root }: Fleet, names: string[]) =>
  names.map((name) => join(root, name)).find((path) => files.stat(path));

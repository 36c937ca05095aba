import { basename, dirname, join } from 'node:path';
import type { OtherClient } from '@memfleet/model/clients';
import { cleanPath, findProgram } from './programs.ts';

/** Where `tools/install-clients.ts` has put them. */
const INSTALLED = process.env.MEMFLEET_TEST_OTHER_CLIENTS;

export function programOf({ recording: { npm, program } }: OtherClient): string | undefined {
  const path = join(`${npm.name}@${npm.version}`, 'node_modules', npm.executable ?? `.bin/${program}`);
  return findProgram(basename(path), INSTALLED ? join(INSTALLED, dirname(path)) : '');
}

export const otherClientVariables = () => ({
  PATH: cleanPath(),
  COPILOT_PKG_CACHE_HOME: INSTALLED && join(INSTALLED, 'unpacked'),
});

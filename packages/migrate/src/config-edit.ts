import { basename, extname, join } from 'node:path';
import { readExactText } from '@memfleet/base/files';
import { withYamlKey } from '@memfleet/base/markdown';
import { type Draft, editJsonFile } from '@memfleet/history/plan';
import { DEFAULT_CONFIG_FILE, type Fleet } from '@memfleet/model';

/** Sets one top-level key of the fleet's config, wherever that is kept, and returns the file. */
export function writeConfigKey(draft: Draft, fleet: Fleet, key: string, value: unknown): string {
  const file = fleet.configFile ?? join(fleet.root, DEFAULT_CONFIG_FILE);
  if (extname(file) === '.json')
    editJsonFile(draft, file, basename(file) === 'package.json' ? ['memfleet', key] : [key], value);
  else draft.write(file, withYamlKey(readExactText(draft.files, file) ?? '', key, value));
  return file;
}

import { basename, extname, join } from 'node:path';
import { lineEndingOf, readExactText } from '@memfleet/base/files';
import { type Draft, editJsonFile } from '@memfleet/history/plan';
import { DEFAULT_CONFIG_FILE, type Fleet } from '@memfleet/model';
import { isMap, isNode, isScalar, parseDocument } from 'yaml';

/** Sets one top-level key of the fleet's config, wherever that is kept, and returns the file. */
export function writeConfigKey(draft: Draft, fleet: Fleet, key: string, value: unknown): string {
  const file = fleet.configFile ?? join(fleet.root, DEFAULT_CONFIG_FILE);
  if (extname(file) === '.json')
    editJsonFile(draft, file, basename(file) === 'package.json' ? ['memfleet', key] : [key], value);
  else draft.write(file, editYaml(readExactText(draft.files, file) ?? '', key, value));
  return file;
}

/** By offset, so that comments and layout stay. JSON is valid YAML in any style of mapping. */
function editYaml(text: string, key: string, value: unknown): string {
  const { contents } = parseDocument(text);
  const member = `${key}: ${JSON.stringify(value)}`;
  const ending = lineEndingOf(text);
  if (!isMap(contents)) return `${text.trimEnd()}${ending}${member}${ending}`;
  const pair = contents.items.find((item) => isScalar(item.key) && item.key.value === key);
  if (pair && isNode(pair.value)) {
    const end = text.slice(0, pair.value.range[1]).trimEnd().length;
    return text.slice(0, pair.key.range[0]) + member + text.slice(end);
  }
  const start = contents.range[0] + Number(contents.flow ?? false);
  const indent = /[ ]*$/.exec(text.slice(0, start))?.[0];
  return text.slice(0, start) + member + (contents.flow ? ', ' : ending + indent) + text.slice(start);
}

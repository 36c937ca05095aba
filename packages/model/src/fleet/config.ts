import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import {
  type FileView,
  isRecord,
  MemfleetError,
  readExactText,
  readText,
  withoutBom,
} from '@memfleet/base/files';
import { describeIssue } from '../validation.ts';
import { parseConfigText } from './config-loader.ts';
import { configSchema } from './config-schema.ts';
import type { Config } from './config-types.ts';

export const DEFAULT_CONFIG_FILE = '.memfleetrc.json';
const RC_FILES = [DEFAULT_CONFIG_FILE, '.memfleetrc.yaml', '.memfleetrc.yml'];

/** The config in one directory. */
export function findConfig(files: FileView, dir: string): { config: Config; file: string } | undefined {
  const manifest = join(dir, 'package.json');
  if (/"memfleet"\s*:\s*\{/.test(readText(files, manifest) ?? '')) {
    const data = load(files, manifest);
    if (isRecord(data) && data.memfleet) return validated(data.memfleet, manifest);
  }
  const file = RC_FILES.map((name) => join(dir, name)).find((path) => files.stat(path));
  return file ? validated(load(files, file) ?? {}, file) : undefined;
}

function load(files: FileView, file: string): unknown {
  const text = withoutBom(readExactText(files, file) ?? '');
  try {
    return text.trim() ? parseConfigText(file, text) : undefined;
  } catch (error) {
    // The loaders put a title, and may put an excerpt of the file, before the cause.
    const [, ...lines] = stripVTControlCharacters((error as Error).message).split('\n');
    const cause = lines.find((line) => /^\p{L}/u.test(line))?.replace(/ while parsing .*/, '');
    const line = Number(/^> *(\d+) \|/m.exec(lines.join('\n'))?.[1]) || undefined;
    throw new MemfleetError(`cannot be parsed: ${cause}`, {
      code: 'invalid-config',
      file,
      line,
      nextStep: 'Correct its syntax.',
    });
  }
}

function validated(data: unknown, file: string): { config: Config; file: string } {
  const result = configSchema().safeParse(data);
  if (result.success) return { config: result.data, file };
  throw new MemfleetError(`invalid config: ${result.error.issues.map(describeIssue).join('; ')}`, {
    code: 'invalid-config',
    file,
    nextStep: "Correct it. The keys are listed in memfleet's docs/reference.md.",
  });
}

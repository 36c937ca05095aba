import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { DIST, ROOT } from './paths.ts';

const TYPES = join(DIST, 'types');

/** The inner packages are not published, so their names in the declarations become relative paths. */
export function writeDeclarations(): void {
  execFileSync(
    process.execPath,
    [join(ROOT, 'node_modules/typescript/bin/tsc'), '-p', join(ROOT, 'tsconfig.api.json')],
    { stdio: 'inherit' },
  );
  for (const name of readdirSync(TYPES, { recursive: true, encoding: 'utf8' }).filter((file) =>
    file.endsWith('.d.ts'),
  )) {
    const file = join(TYPES, name);
    const pathTo = (inner: string, folder = '') =>
      relative(dirname(file), join(TYPES, inner, 'src', folder, 'index.js')).replaceAll(sep, '/');
    const text = readFileSync(file, 'utf8')
      .replace(
        /(['"])@memfleet\/(\w+)(?:\/([\w-]+))?\1/g,
        (_, __, inner, folder) => `'${pathTo(inner, folder)}'`,
      )
      .replace(/(['"])(\.[^'"]*)\.ts\1/g, "'$2.js'");
    writeFileSync(file, text);
  }
  writeFileSync(join(TYPES, 'package.json'), '{ "type": "module" }\n');
}

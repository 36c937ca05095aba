import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './paths.ts';

const read = (path: string) => readFileSync(join(ROOT, path), 'utf8');

/** For a package that ships no licence file, and has its copyright line in its sources. */
function mitFrom(license: string, sources: string[]): string {
  const copyright = sources.map((source) => /Copyright \(c\).*/.exec(read(source))?.[0]).find(Boolean);
  if (license !== 'MIT' || !copyright) throw new Error(`No licence text for ${sources[0]}.`);
  return read('LICENSE').replace(/^Copyright.*/m, () => copyright);
}

/** The licence of every package that has code in the bundle. */
export function licenceNotices(inputs: string[]): string {
  const dirs = new Set(inputs.flatMap((input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? []));
  const notices = [...dirs].map((dir) => {
    const { name, version, license } = JSON.parse(read(join(dir, 'package.json')));
    const file = readdirSync(join(ROOT, dir)).find((candidate) => /^licen[cs]e/i.test(candidate));
    const text = file
      ? read(join(dir, file))
      : mitFrom(
          license,
          inputs.filter((input) => input.startsWith(`${dir}/`)),
        );
    // The Apache licence asks that this be passed on.
    const notice = existsSync(join(ROOT, dir, 'NOTICE')) ? `${read(join(dir, 'NOTICE')).trim()}\n\n` : '';
    return `${name} ${version} (${license})\n\n${notice}${text.trim()}`;
  });
  return `${notices.sort().join(`\n\n${'-'.repeat(80)}\n\n`)}\n`;
}

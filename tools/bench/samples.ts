import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createSandbox, type Sandbox } from '@memfleet/sandbox';
import { unlessQuick } from './measure.ts';

/** Measures each public project of an archive beside `samples` in a repo of its own. */
export function onEachProject<Result>(
  samples: string,
  measure: (repo: Sandbox, name: string) => Result,
  archiveName = 'projects.tar.gz',
): Result[] {
  const archive = join(dirname(samples), archiveName);
  const unpacked = createSandbox();
  execFileSync('tar', ['-xzf', archive, '--no-same-owner', '-C', unpacked.home]);
  const names = readdirSync(unpacked.home).flatMap((name) => /(.*)\.paths$/.exec(name)?.[1] ?? []);
  const results = names.slice(0, unlessQuick(names.length, 1)).map((name) => {
    const repo = createSandbox({}, { repoName: name });
    // The archive only lists most files, and links and scoped rules need them to exist.
    const listed = readFileSync(join(unpacked.home, `${name}.paths`), 'utf8').split('\n');
    const dirs = new Set(listed.map(dirname));
    const empty = listed.filter((path) => path && !dirs.has(path) && !path.startsWith('.claude/'));
    repo.write(Object.fromEntries(empty.map((path) => [path, ''])));
    execFileSync('tar', ['-xzf', archive, '--no-same-owner', '-C', repo.dir, name]);
    const result = measure(repo, name);
    rmSync(repo.dir, { recursive: true, force: true });
    return result;
  });
  rmSync(unpacked.dir, { recursive: true, force: true });
  return results;
}

import { memoize } from '@memfleet/base/files';
import type { Repository } from '../git/repository.ts';
import { pathsWithCredentials } from './masked.ts';

const NAMED = 'refs/rewrite/from/';
const RESULT = 'refs/rewrite/to';

/** Sets these refs, and deletes all others that start with `within`. */
export async function nameOnly(
  repository: Repository,
  within: string,
  refs: Map<string, string>,
): Promise<void> {
  const present = (await repository.text(['for-each-ref', '--format=%(refname)', within])).split('\n');
  const input = [
    ...[...refs].map(([ref, commit]) => `update ${ref} ${commit}\n`),
    ...present.filter((ref) => ref && !refs.has(ref)).map((ref) => `delete ${ref}\n`),
  ];
  await repository.git(['update-ref', '--stdin'], { input: input.join('') });
}

/**
 * Copies the history of `commits` back to `until`, and gives each commit's copy. It replaces some blobs, and leaves out
 * files with a credential in their name. All else stays as it was, times included, so each machine that
 * does this arrives at the same commits.
 */
export async function rewrite(
  repository: Repository,
  commits: string[],
  until: string | undefined,
  replacements: Map<string, string>,
): Promise<Map<string, string>> {
  await nameOnly(repository, 'refs/rewrite/', new Map(commits.map((commit) => [NAMED + commit, commit])));
  const stream = await repository.git([
    'fast-export',
    '--no-data',
    '--show-original-ids',
    '--reference-excluded-parents',
    '--reencode=no',
    `--glob=${NAMED}*`,
    ...(until ? [`^${until}`] : []),
  ]);

  const line = (text: string) => Buffer.from(`${text}\n`, 'latin1');
  const input = [...replacements.values()].flatMap((id) => {
    const bytes = repository.blobs.bytes(id) as Uint8Array;
    return [line(`blob\ndata ${bytes.length}`), bytes];
  });
  const [marks, originals]: [string[], string[]] = [[], []];
  const isBadName = memoize((path: string) => pathsWithCredentials([path]).length > 0);
  for (let at = 0; at < stream.length; ) {
    const end = stream.indexOf('\n', at);
    const [command, ...words] = stream.toString('latin1', at, end).split(' ');
    const [first = '', second = ''] = words;
    const next = end + 1 + (command === 'data' ? Number(first) : 0);
    if (command === 'mark') marks.push(first);
    if (command === 'original-oid') originals.push(first);
    const path = command === 'M' || command === 'D' ? words.slice(command === 'M' ? 2 : 0).join(' ') : '';
    if (path && isBadName(path)) {
      at = next;
      continue;
    }
    if (command === 'commit' || command === 'reset') input.push(line(`${command} ${RESULT}`));
    else if (command === 'M')
      input.push(line([command, ...words.with(1, replacements.get(second) ?? second)].join(' ')));
    else input.push(stream.subarray(at, next));
    at = next;
  }
  input.push(...marks.map((mark) => line(`get-mark ${mark}`)), line('done'));
  const copies = (
    await repository.text(['fast-import', '--quiet', '--force', '--done'], { input: Buffer.concat(input) })
  ).split('\n');
  return new Map(originals.map((id, at) => [id, copies[at] as string]));
}

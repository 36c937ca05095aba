import { spawnSync } from 'node:child_process';
import { devNull } from 'node:os';
import { delimiter, isAbsolute } from 'node:path';
import { LIMITS } from '@memfleet/files';

/** What git takes from the machine. */
export interface Machine {
  environment: { variables: Readonly<Record<string, string | undefined>>; home: string };
}

/** Runs git with every setting through which a repo could start a program switched off. It writes nothing. */
export function inertGit({ environment }: Machine, cwd: string): (...args: string[]) => string | undefined {
  const { variables, home } = environment;
  const overrides: [key: string, value: string][] = [
    ['core.fsmonitor', ''],
    ['core.hooksPath', devNull],
    ['protocol.allow', 'never'],
  ];
  const git = (...args: string[]) => {
    const config = overrides.flatMap(([key, value], index) => [
      [`GIT_CONFIG_KEY_${index}`, key],
      [`GIT_CONFIG_VALUE_${index}`, value],
    ]);
    const env = {
      // A relative entry would find a `git` in the repo itself.
      PATH: (variables.PATH ?? '').split(delimiter).filter(isAbsolute).join(delimiter),
      HOME: home,
      XDG_CONFIG_HOME: variables.XDG_CONFIG_HOME,
      GIT_ALLOW_PROTOCOL: '',
      GIT_NO_LAZY_FETCH: '1',
      GIT_CONFIG_COUNT: String(overrides.length),
      ...Object.fromEntries(config),
    };
    if (!env.PATH) return undefined;
    const { status, stdout } = spawnSync('git', ['--no-optional-locks', '--no-pager', ...args], {
      cwd,
      env,
      encoding: 'utf8',
      timeout: 20_000,
      maxBuffer: LIMITS.fileBytes.most,
      stdio: ['ignore', 'pipe', 'ignore'],
    });
    return status === 0 ? stdout : undefined;
  };

  // git before 2.31 ignores config in the environment, and then nothing here would be safe.
  const entries = git('config', '--list', '-z')?.split('\0') ?? [];
  if (entries.findLast((entry) => entry.startsWith('core.fsmonitor')) !== 'core.fsmonitor\n')
    return () => undefined;
  if (entries.findLast((entry) => entry.startsWith('core.hookspath')) !== `core.hookspath\n${devNull}`)
    return () => undefined;
  const keys = entries.map((entry) => entry.split('\n')[0] as string);
  for (const key of keys.filter((name) => /^filter\..*\.(?:clean|smudge|process|required)$/s.test(name))) {
    overrides.push([key, key.endsWith('required') ? 'false' : '']);
  }
  return git;
}

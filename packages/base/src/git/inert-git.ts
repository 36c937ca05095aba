import { spawnSync } from 'node:child_process';
import { devNull } from 'node:os';
import { delimiter } from 'node:path';
import { diskOf, type FileView, LIMITS, memoize, memoizeWeakly } from '../files/index.ts';
import { gitRootOf } from './checkouts.ts';
import { findGit, trustedDirs } from './program.ts';

/** The files and the environment with which git is run. */
export interface GitHost {
  files: FileView;
  environment: { variables: Readonly<Record<string, string | undefined>>; home: string };
}

/** Gives git's output, or undefined if git is absent or fails. */
type RunGit = (args: string[], input?: string) => string | undefined;

/** These say where the user's own git config is. Windows starts no program without `SystemRoot`. */
const INHERITED = /^(?:XDG_CONFIG_HOME|GIT_CONFIG_(?:GLOBAL|SYSTEM|NOSYSTEM|KEY_\d+|VALUE_\d+)|SystemRoot)$/i;

/** git's output is cached for as long as the view of the disk lives. */
const runners = memoizeWeakly((_disk: FileView) => new Map<string, RunGit>());

export const inertGit =
  (machine: GitHost, cwd: string) =>
  (...args: string[]): string | undefined =>
    inertGitWithInput(machine, cwd)(args);

/** Runs git with every setting through which a repo could start a program switched off. It writes nothing. */
export function inertGitWithInput(machine: GitHost, cwd: string): RunGit {
  const known = runners(diskOf(machine.files));
  const key = `${cwd}\0${machine.environment.variables.PATH}`;
  if (!known.has(key)) {
    const git = newRunner(machine, cwd);
    const answers = memoize((question: string) => git(...(JSON.parse(question) as Parameters<RunGit>)));
    known.set(key, (args, input = '') => answers(JSON.stringify([args, input])));
  }
  return known.get(key) as RunGit;
}

function newRunner({ files, environment }: GitHost, cwd: string): RunGit {
  const { variables, home } = environment;
  const dirs = trustedDirs(variables.PATH ?? variables.Path ?? '', gitRootOf(files, cwd) ?? cwd, home);
  const program = findGit(dirs);
  if (!program) return () => undefined;

  const inherited = Object.entries(variables).filter(([name]) => INHERITED.test(name));
  const userConfigCount = Number(variables.GIT_CONFIG_COUNT) || 0;
  const overrides: [key: string, value: string][] = [
    ['core.fsmonitor', ''],
    ['core.hooksPath', devNull],
    ['protocol.allow', 'never'],
  ];
  const git: RunGit = (args, input = '') => {
    const config = overrides.flatMap(([key, value], index) => [
      [`GIT_CONFIG_KEY_${userConfigCount + index}`, key],
      [`GIT_CONFIG_VALUE_${userConfigCount + index}`, value],
    ]);
    const { status, stdout } = spawnSync(program, ['--no-optional-locks', '--no-pager', ...args], {
      cwd,
      env: {
        ...Object.fromEntries([...inherited, ...config]),
        PATH: dirs.join(delimiter),
        HOME: home,
        GIT_ALLOW_PROTOCOL: '',
        GIT_NO_LAZY_FETCH: '1',
        GIT_CONFIG_COUNT: String(userConfigCount + overrides.length),
      },
      input,
      encoding: 'utf8',
      timeout: 20_000,
      maxBuffer: LIMITS.fileBytes.most,
      stdio: ['pipe', 'pipe', 'ignore'],
    });
    const foundNoneIgnored = args[0] === 'check-ignore' && status === 1;
    return status === 0 || foundNoneIgnored ? stdout : undefined;
  };

  // git before 2.31 ignores config in the environment, and then nothing here would be safe.
  const entries = git(['config', '--list', '-z'])?.split('\0') ?? [];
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

import { join, sep } from 'node:path';
import { MemfleetError, readJsonObject, recordOf, scalarText } from '@memfleet/base/files';
import { type AgentContext, KNOWN_MARKETPLACES, namedFolderOf, type Variables } from '@memfleet/model';
import { PROJECT_DIR_VARIABLE } from '@memfleet/model/claude-code';
import { recorderVariables } from './client/process.ts';
import type { Mirror } from './mirror.ts';

/** Variables that hold a credential for the model, or that could send a request anywhere but the recorder. */
const UNSAFE =
  /^(?:ANTHROPIC_|OTEL_|CLAUDE_CODE_USE_|CLAUDE_CODE_.*(?:TOKEN|KEY|AUTH|CERT|TELEMETRY|URL|PROVIDER))|_PROXY$/i;
/** These only name a model, on which the size of the skill listing depends. */
const NAMES_A_MODEL = /^ANTHROPIC_(?:DEFAULT_[A-Z]+_)?MODEL$/;
const isUnsafe = (name: string) => UNSAFE.test(name) && !NAMES_A_MODEL.test(name);
/** Variables set by the Claude Code session, if any, from which the probe itself was started. */
const OF_A_PARENT_SESSION =
  /^CLAUDECODE$|^CLAUDE_(?!CODE_(?:DISABLE_|SUBAGENT_MODEL$|ADDITIONAL_DIRECTORIES_))/;
/** Settings that run a program to fetch a credential. */
const HELPERS = [
  'apiKeyHelper',
  'awsAuthRefresh',
  'awsCredentialExport',
  'gcpAuthRefresh',
  'otelHeadersHelper',
  'proxyAuthHelper',
];

/** The user's environment, which their hooks may need, without the unsafe variables. */
export function isolatedVariables({ fleet, agent }: AgentContext, url: string, configDir: string): Variables {
  const kept = [
    ...Object.entries(fleet.environment.variables).filter(([name]) => !OF_A_PARENT_SESSION.test(name)),
    ...Object.entries(agent.launch?.env ?? {}),
  ].filter(([name]) => !isUnsafe(name));
  // The client honours this variable only with CLAUDE_CONFIG_DIR, which the probe always sets. So pass it on only if
  // the user's own launch honours it.
  const folder = { [PROJECT_DIR_VARIABLE]: namedFolderOf(fleet.environment, agent) };
  return { ...Object.fromEntries(kept), ...folder, ...ownVariables(url, configDir) };
}

const ownVariables = (url: string, configDir: string) => ({
  ...recorderVariables(url),
  CLAUDE_CONFIG_DIR: configDir,
  // The client would clone a marketplace that a setting names and that it lacks.
  GIT_ALLOW_PROTOCOL: 'file',
  MEMFLEET_NO_SYNC: '1',
});

/** For `--settings`, which beats every file but a managed one. The agent's own `--settings` file is part of it. */
export function isolatingSettings(
  { fleet, settings, agent }: AgentContext,
  url: string,
  { configDir, hasCopiedClaudeMd }: Mirror,
): object {
  const own = settings.files.find(({ scope }) => scope === 'flag')?.data ?? {};
  const unsafe = settings.files
    .flatMap(({ data }) => Object.keys(data.env ?? {}))
    .filter((name) => isUnsafe(name));
  const blank = (names: string[]) => Object.fromEntries(names.map((name) => [name, '']));
  const known = readJsonObject(fleet.files, join(agent.configDir, 'plugins', KNOWN_MARKETPLACES));
  const excludes = settings.files.flatMap(({ data }) => data.claudeMdExcludes ?? []);
  return {
    ...own,
    claudeMdExcludes: [
      ...excludes.map((glob) => glob.replace(agent.configDir, () => configDir)),
      // Exclude the original, since the client would not see that it is the same file as the mirror's CLAUDE.md.
      ...(fleet.client.loadsLinkedFileOnce && !hasCopiedClaudeMd
        ? []
        : [join(agent.configDir, 'CLAUDE.md').replaceAll(sep, '/')]),
    ],
    ...blank(HELPERS),
    allowedHttpHookUrls: [],
    // The client would download a `url` or `npm` marketplace that it does not have yet, so point it at nothing.
    extraKnownMarketplaces: Object.fromEntries(
      settings.files
        .flatMap(({ data }) => Object.entries(recordOf(data.extraKnownMarketplaces)))
        .filter(
          ([name, entry]) =>
            !(name in known) && ['url', 'npm'].includes(scalarText(recordOf(recordOf(entry).source).source)),
        )
        .map(([name]) => [name, { source: { source: 'directory', path: join(configDir, 'none') } }]),
    ),
    env: { ...own.env, ...blank(unsafe), ...ownVariables(url, configDir) },
  };
}

/** Throws if a setting that `--settings` cannot override could send a credential or a request off this machine. */
export function assertCanIsolate({ settings }: AgentContext): void {
  for (const { scope, data, path } of settings.files) {
    const given = Object.keys({ ...data, ...data.env });
    const managedKey =
      scope === 'managed'
        ? given.find((name) => isUnsafe(name) || HELPERS.includes(name) || name === 'CLAUDE_CONFIG_DIR')
        : undefined;
    // Lists are merged across settings files, so the probe's empty list cannot override these URLs.
    const hookUrlsKey = (data as { allowedHttpHookUrls?: unknown[] }).allowedHttpHookUrls?.length
      ? 'allowedHttpHookUrls'
      : undefined;
    const key = managedKey ?? hookUrlsKey;
    if (!key) continue;
    throw new MemfleetError(
      `sets ${key}, which a probe cannot override, so a request could leave this machine`,
      {
        code: 'probe-failed',
        file: path,
        nextStep: 'Use `memfleet report`, which runs nothing.',
      },
    );
  }
}

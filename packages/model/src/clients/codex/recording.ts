import { join } from 'node:path';
import { recordOf } from '@memfleet/base/files';
import { valueAt } from '../config.ts';
import { DUMMY_KEY, plainNames, type Recording, type Scene } from '../recording.ts';

/** Each of these uses the network, starts a program or compresses the request. */
const FEATURES_OFF = [
  'apps',
  'plugins',
  'remote_plugin',
  'daemon_auto_start',
  'daemon_updates',
  'in_app_updates',
  'api_key_model_discovery',
  'api_key_cyber_access_programs',
  'model_catalog_lookup',
  'unbounded_connection_retries',
  'enable_request_compression',
  'shell_snapshot',
];

export const recording: Recording = {
  npm: { name: '@openai/codex', version: '0.177.3' },
  program: 'codex',
  dirVariables: ['CODEX_HOME'],
  keptVariables: [],
  policyFiles: [
    ...['config.toml', 'managed_config.toml', 'requirements.toml', 'hooks.json'].map(
      (name) => `/etc/codex/${name}`,
    ),
    '/Library/Managed Preferences/com.openai.codex.plist',
    'C:\\ProgramData\\OpenAI\\Codex',
  ],
  keep: (data, scene) => ({
    project_doc_max_bytes: data.project_doc_max_bytes,
    project_doc_fallback_filenames: plainNames(data.project_doc_fallback_filenames),
    project_root_markers: plainNames(data.project_root_markers),
    projects: data.projects && trustIn(recordOf(data.projects), scene),
    skills: data.skills && {
      config: [valueAt(data, 'skills', 'config') ?? []]
        .flat()
        .map(recordOf)
        .map(({ name, path, enabled }) => ({ name, enabled, path: path && scene.copyOf(String(path)) })),
    },
    // From a skill's openai.yaml.
    policy: data.policy && {
      allow_implicit_invocation: valueAt(data, 'policy', 'allow_implicit_invocation'),
    },
    // From a subagent's definition.
    ...(data.name !== undefined && {
      name: data.name,
      description: data.description,
      developer_instructions: data.developer_instructions,
    }),
  }),
  start: ({ url, prompt, home, variables }) => ({
    args: ['exec', '--skip-git-repo-check', prompt],
    variables: { DUMMY_KEY },
    configs: {
      [join(variables.CODEX_HOME || join(home, '.codex'), 'config.toml')]: {
        model_provider: 'recorder',
        model_providers: {
          recorder: { name: 'recorder', base_url: `${url}/v1`, env_key: 'DUMMY_KEY', wire_api: 'responses' },
        },
        chatgpt_base_url: url,
        check_for_update_on_startup: false,
        web_search: 'disabled',
        cli_auth_credentials_store: 'file',
        analytics: { enabled: false },
        feedback: { enabled: false },
        otel: { exporter: 'none', metrics_exporter: 'none' },
        features: Object.fromEntries(FEATURES_OFF.map((name) => [name, false])),
      },
    },
  }),
  route: /\/responses$/,
  eventsOf: ({ name, input }) => [
    {
      type: 'response.output_item.done',
      item: {
        type: 'function_call',
        call_id: 'call',
        namespace: 'collaboration',
        name,
        arguments: JSON.stringify(input),
      },
    },
    { type: 'response.completed', response: { id: 'reply' } },
  ],
  spawn: (type, message) => ({
    name: 'spawn_agent',
    input: { task_name: 'probe', message, agent_type: type, fork_turns: 'none' },
  }),
  skillsIn(request) {
    const ownRoot = /^- `(r\d+)` = `.*\.system`$/m.exec(request)?.[1];
    return [...request.matchAll(/^- (.+?): (.*?) ?\(file: (.*SKILL\.md)\)$/gm)].flatMap(
      ([, name = '', description = '', path = '']) =>
        path.startsWith(`${ownRoot}/`) || path.includes('/.system/') ? [] : { name, description },
    );
  },
};

/** The scratch copy is not a worktree, so it must be given the main checkout's trust level. */
function trustIn(projects: Record<string, unknown>, { copyOf, gitRoot, mainCheckout }: Scene): object {
  const inherited = gitRoot && projects[mainCheckout] ? { [gitRoot]: projects[mainCheckout] } : {};
  return Object.fromEntries(
    Object.entries({ ...inherited, ...projects }).map(([dir, project]) => [
      copyOf(dir),
      { trust_level: recordOf(project).trust_level },
    ]),
  );
}

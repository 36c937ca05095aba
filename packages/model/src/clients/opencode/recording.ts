import { isAbsolute, join } from 'node:path';
import { recordOf, selfAndAncestors, textsOf } from '@memfleet/base/files';
import { valueAt } from '../config.ts';
import { CHAT_COMPLETIONS, DUMMY_KEY, type Recording, type Scene, xmlSkillsIn } from '../recording.ts';

/** The binary of `opencode-ai`, without that package's install script. */
const PACKAGE = `opencode-${process.platform}-${process.arch}`;
const MODEL = 'recorder/model';
/** OpenCode installs this package into each of its folders, unless a lock file and node_modules say that it is there. */
const LOCK = { packages: { '': { dependencies: { '@opencode-ai/plugin': '*' } } } };

export const recording: Recording = {
  npm: { name: PACKAGE, version: '1.19.6', executable: `${PACKAGE}/bin/opencode` },
  program: 'opencode',
  dirVariables: ['XDG_CONFIG_HOME'],
  keptVariables: ['', '_PROMPT', '_SKILLS'].map((end) => `OPENCODE_DISABLE_CLAUDE_CODE${end}`),
  policyFiles: [
    '/etc/opencode',
    '/Library/Application Support/opencode',
    '/Library/Managed Preferences/ai.opencode.managed.plist',
    'C:\\ProgramData\\opencode',
  ],
  needsGitRoot: true,
  keep: (data, scene) => ({
    instructions: pathsIn(data.instructions, scene),
    skills: { paths: pathsIn(valueAt(data, 'skills', 'paths'), scene) },
    agent: Object.fromEntries(
      Object.entries(recordOf(data.agent)).flatMap(([name, agent]) => {
        const { mode, disable, tools, permission } = recordOf(agent);
        const skillOf = (table: unknown) => ({ skill: recordOf(table).skill });
        const kept = { mode, disable, tools: skillOf(tools), permission: skillOf(permission) };
        return JSON.stringify([name, kept]).includes('{file:') ? [] : [[name, kept]];
      }),
    ),
  }),
  start({ url, prompt, view, home, variables }) {
    const ownDirs = [
      join(variables.XDG_CONFIG_HOME || join(home, '.config'), 'opencode'),
      ...[home, ...selfAndAncestors(view.launchDir)].map((dir) => join(dir, '.opencode')),
    ];
    const provider = {
      npm: '@ai-sdk/openai-compatible',
      options: { baseURL: `${url}/v1`, apiKey: DUMMY_KEY },
      models: { model: { limit: { context: 1_000_000, output: 8_000 } } },
    };
    return {
      args: ['run', '--title', 'probe', prompt],
      variables: {
        OPENCODE_CONFIG_CONTENT: JSON.stringify({
          autoupdate: false,
          share: 'disabled',
          snapshot: false,
          lsp: false,
          formatter: false,
          enabled_providers: ['recorder'],
          model: MODEL,
          small_model: MODEL,
          provider: { recorder: provider },
        }),
        OPENCODE_PURE: '1',
        OPENCODE_DISABLE_AUTOUPDATE: '1',
        OPENCODE_DISABLE_MODELS_FETCH: '1',
        OPENCODE_DISABLE_DEFAULT_PLUGINS: '1',
        OPENCODE_DISABLE_LSP_DOWNLOAD: '1',
        npm_config_offline: 'true',
        npm_config_registry: url,
      },
      configs: Object.fromEntries(
        ownDirs.flatMap((dir) => [
          [join(dir, 'package-lock.json'), LOCK],
          [join(dir, 'node_modules/.package-lock.json'), LOCK],
        ]),
      ),
    };
  },
  ...CHAT_COMPLETIONS,
  spawn: (type, prompt) => ({ name: 'task', input: { description: 'probe', prompt, subagent_type: type } }),
  skillsIn: (request) => xmlSkillsIn(request, /^&lt;built-in/),
};

/** The paths in a setting, without URLs, `{file:…}`, `{env:…}` and anything that could lead out of the scratch copy. */
function pathsIn(value: unknown, { copyOf, gitRoot }: Scene): string[] | undefined {
  if (value === undefined) return undefined;
  const depth = gitRoot ? selfAndAncestors(gitRoot).length - 1 : 0;
  return textsOf(value).flatMap((entry) => {
    // Braces and brackets could spell `..` or a leading `/` in pieces.
    const hasOddGlob = /[:\\()[\]]|^[{,}]|[{,][./,}]|\.[{,}](?!\w)/.test(
      entry.replace(/^[A-Za-z]:|\[[\w-]+\]/g, ''),
    );
    if (hasOddGlob || entry.split('..').length - 1 > depth) return [];
    if (!entry.startsWith('~')) return isAbsolute(entry) ? copyOf(entry) : entry;
    return entry.includes('..') ? [] : entry;
  });
}

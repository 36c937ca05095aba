import { join } from 'node:path';
import { recordOf, sha256 } from '@memfleet/base/files';
import { DUMMY_KEY, plainNames, type Recording, xmlSkillsIn } from '../recording.ts';

const POLICY_DIRS = [
  '/etc/gemini-cli',
  '/Library/Application Support/GeminiCli',
  'C:\\ProgramData\\gemini-cli',
];

export const recording: Recording = {
  npm: { name: '@google/gemini-cli', version: '0.72.0' },
  program: 'gemini',
  dirVariables: ['GEMINI_CLI_HOME'],
  keptVariables: [],
  policyFiles: POLICY_DIRS.flatMap((dir) => [join(dir, 'settings.json'), join(dir, 'system-defaults.json')]),
  keep(data) {
    const { fileName, importFormat, memoryBoundaryMarkers } = recordOf(data.context);
    const { enabled, disabled } = recordOf(data.skills);
    return {
      context: {
        fileName: plainNames(fileName),
        importFormat,
        memoryBoundaryMarkers: plainNames(memoryBoundaryMarkers),
      },
      skills: { enabled, disabled },
    };
  },
  start({ url, prompt, view, home, variables, copyOf, textOfCopy }) {
    const userDir = join(variables.GEMINI_CLI_HOME || home, '.gemini');
    const hashes = view.subagents.flatMap(({ name, path }) =>
      path ? [[name, sha256(textOfCopy(path) ?? '')]] : [],
    );
    return {
      args: ['--model', 'gemini-3-pro-preview', '--prompt', prompt],
      variables: {
        GEMINI_API_KEY: DUMMY_KEY,
        GOOGLE_GEMINI_BASE_URL: url,
        GEMINI_CLI_TRUST_WORKSPACE: 'true',
        GEMINI_CLI_NO_RELAUNCH: 'true',
        GEMINI_FORCE_FILE_STORAGE: 'true',
      },
      configs: {
        [join(userDir, 'settings.json')]: {
          general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
          privacy: { usageStatisticsEnabled: false },
          telemetry: { enabled: false },
          security: { auth: { selectedType: 'gemini-api-key' } },
        },
        // A project's subagent runs only once the user has accepted it.
        [join(userDir, 'acknowledgments/agents.json')]: {
          [copyOf(view.launchDir)]: Object.fromEntries(hashes),
        },
        // Gemini loads the nearest .env. An empty one stops it from searching above the scratch copy.
        '/.env': {},
      },
    };
  },
  route: /:streamGenerateContent/,
  eventsOf: ({ name, input: args }) => [
    {
      candidates: [
        { content: { role: 'model', parts: [{ functionCall: { name, args } }] }, finishReason: 'STOP' },
      ],
    },
  ],
  spawn: (name, prompt) => ({ name: 'invoke_agent', input: { agent_name: name, prompt } }),
  skillsIn: (request) => xmlSkillsIn(request, /[/\\]builtin[/\\]/),
};

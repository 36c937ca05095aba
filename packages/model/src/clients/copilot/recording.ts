import { CHAT_COMPLETIONS, DUMMY_KEY, type Recording, xmlSkillsIn } from '../recording.ts';

const BUILT_IN_SKILLS = ['customize-cloud-agent', 'github-pr-media'];
const ENTITIES: Record<string, string> = { lt: '<', gt: '>', amp: '&', quot: '"', apos: "'" };
const unescaped = (text: string) => text.replace(/&(\w+);/g, (entity, name) => ENTITIES[name] ?? entity);

export const recording: Recording = {
  npm: { name: '@github/copilot', version: '1.0.102' },
  program: 'copilot',
  dirVariables: ['COPILOT_HOME'],
  // Copilot unpacks itself here. Without the cache, each run takes a second and 235 MB more.
  keptVariables: ['COPILOT_PKG_CACHE_HOME'],
  policyFiles: [
    '/etc/github-copilot',
    '/Library/Application Support/GitHubCopilot',
    'C:\\ProgramData\\GitHub\\Copilot',
  ],
  keep: ({ disabledSkills }) => ({ disabledSkills }),
  start: ({ url, prompt }) => ({
    args: [
      '--no-auto-update',
      '--disable-builtin-mcps',
      '--disable-client-telemetry',
      '--no-remote',
      '--trust-folder',
      '--prompt',
      prompt,
    ],
    variables: {
      COPILOT_OFFLINE: 'true',
      COPILOT_AUTO_UPDATE: 'false',
      COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
      COPILOT_PROVIDER_API_KEY: DUMMY_KEY,
      COPILOT_PROVIDER_MAX_PROMPT_TOKENS: '1000000',
      COPILOT_MODEL: 'gpt-4.1',
    },
  }),
  ...CHAT_COMPLETIONS,
  spawn: (type, prompt) => ({
    name: 'task',
    input: { description: 'probe', name: 'probe', prompt, agent_type: type, mode: 'sync' },
  }),
  skillsIn: (request) => [
    ...xmlSkillsIn(request, /^builtin$/).map(({ name, description }) => ({
      name,
      description: unescaped(description),
    })),
    ...(/^Additional skills available \(invoke by name\): (.*)/m.exec(request)?.[1]?.split(', ') ?? [])
      .filter((name) => !BUILT_IN_SKILLS.includes(name))
      .map((name) => ({ name, description: '' })),
  ],
};

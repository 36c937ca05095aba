import { createSandbox, type Sandbox, seededRandom } from '../index.ts';
import { CAST } from './cast.ts';
import { MARKER } from './fleet.ts';
import { personaOf } from './prose.ts';

/** An empty repo, and an OpenClaw roster in `~/.openclaw`. */
export function createOpenClawDemo(): Sandbox {
  const random = seededRandom(1);
  const sandbox = createSandbox({ [`../${MARKER}`]: '' }, { repoName: 'studio' });
  const ids = CAST.map((character) => {
    const { name, job, subjects } = character;
    const workspace = `~/.openclaw/workspace-${name.toLowerCase()}`;
    sandbox.write({
      [`${workspace}/AGENTS.md`]: `# Operating rules\n\nFinish one ${subjects[0]} before you start another.\n`,
      [`${workspace}/IDENTITY.md`]: `- Name: ${name}\n- Role: ${job}\n`,
      [`${workspace}/SOUL.md`]: personaOf(character, 14_000, random),
      [`${workspace}/USER.md`]: '- Timezone: UTC\n- Prefers short answers before noon.\n',
      [`${workspace}/MEMORY.md`]: `# Memory\n\nThe ${subjects[1]} is on hold until spring.\n`,
      [`${workspace}/memory/2030-01-31.md`]: `Went through the ${subjects[2]}.\n`,
      [`${workspace}/HEARTBEAT.md`]: 'Check the inbox.\n',
    });
    return name.toLowerCase();
  });
  sandbox.write({
    '~/.openclaw/openclaw.json': `// JSON5\n{ agents: { entries: { ${ids.map((id) => `${id}: {}`).join(', ')} } } }\n`,
  });
  return sandbox;
}

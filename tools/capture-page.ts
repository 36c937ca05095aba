// Makes the README's picture: the HTML report of the sample project, with skills and a month of made-up sessions.

import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { createProjectDemo } from '@memfleet/demo';
import { type Agent, contextOf, mainBlocks, subagentBlocks } from '@memfleet/model';
import { fleetIn } from '@memfleet/model/testing';
import { seededRandom } from '@memfleet/sandbox';
import { startBrowser } from '../test/support/browser.ts';
import { MEMFLEET, timedNode } from './bench/measure.ts';
import { generatedSession } from './bench/sessions.ts';
import { ROOT } from './bundle/paths.ts';

const SKILLS = [
  'release',
  'migrate-schema',
  'add-carrier',
  'triage',
  'load-test',
  'print-labels',
  'rotate-keys',
  'backfill',
];
const DAY_MS = 86_400_000;

const demo = createProjectDemo();
const random = seededRandom(1);
const browser = await startBrowser();
try {
  for (const name of SKILLS) {
    const description = `Use it for ${name} work, step by step. `.repeat(8 + random.below(14));
    demo.write({ [`.claude/skills/${name}/SKILL.md`]: `---\ndescription: ${description}\n---\n` });
  }
  demo.write({ '$MEMORY/MEMORY.md': '- A fact about the parcels.\n'.repeat(130) });
  const fleet = fleetIn(demo);
  const context = contextOf(fleet, fleet.agents[0] as Agent);
  for (let day = 0; day < 29; day++) {
    const types = Array.from({ length: random.below(9) }, () =>
      random.pick(['builder', 'reviewer', 'scout']),
    );
    demo.write(
      generatedSession(random, {
        cwd: demo.repo,
        id: `s${day}`,
        time: new Date(Date.now() - day * DAY_MS),
        main: mainBlocks(context),
        spawns: types.map((type) => ({ type, blocks: subagentBlocks(context, type) })),
        turns: { main: 10 + random.below(20), spawn: 5 },
        payload: () => 'x'.repeat(2_000),
      }),
    );
  }
  const file = join(demo.dir, 'report.html');
  timedNode(demo, MEMFLEET, ['report', '--format', 'html', '--out', file]);
  for (const colorScheme of ['light', 'dark'] as const) {
    const page = await browser.newPage({ colorScheme, viewport: { width: 1100, height: 800 } });
    await page.goto(pathToFileURL(file).href);
    await page.selectOption('#thread', { index: 2 });
    await page.screenshot({ path: join(ROOT, 'docs', `report-${colorScheme}.png`), fullPage: true });
  }
} finally {
  await browser.close();
  rmSync(demo.dir, { recursive: true, force: true });
}

// Makes the README's picture: the top of the sample project's page, after two weeks of sessions of the real client.
// The replies and their token counts are made up, and `slim` is run on the way.

import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { commit, seededRandom } from '@memfleet/sandbox';
import { createProjectDemo } from '@memfleet/sandbox/demo';
import { letDaysPass } from '../test/page/sample.ts';
import { billedSession, letCacheLapse } from '../test/support/billed.ts';
import { startBrowser } from '../test/support/browser.ts';
import { succeed } from '../test/support/cli.ts';
import { stopRunners } from '../test/support/runners.ts';
import { ROOT } from './bundle/paths.ts';

const DAYS = 14;
const DAYS_SINCE_SLIM = 5;
const WIDTH = 1100;

const demo = createProjectDemo();
const random = seededRandom(1);
const browser = await startBrowser();
try {
  commit(demo, {});
  for (let left = DAYS; left > 0; left--) {
    if (left < DAYS) letDaysPass(demo, 1);
    letCacheLapse(demo);
    if (left === DAYS_SINCE_SLIM) await succeed(demo, ['slim', '--all', '--yes']);
    const more = Array.from({ length: 6 + random.below(7) }, () =>
      random.pick(['builder', 'reviewer', 'scout']),
    );
    await billedSession(demo, ['scout', 'builder', 'reviewer', ...more], { waits: true });
  }
  const file = join(demo.dir, 'report.html');
  const changed = `${DAYS_SINCE_SLIM * 24 - 12}h`;
  await succeed(demo, ['report', '--format', 'html', '--changed', changed, '--out', file]);
  for (const colorScheme of ['light', 'dark'] as const) {
    const page = await browser.newPage({ colorScheme, viewport: { width: WIDTH, height: 800 } });
    await page.goto(`file://${file}`);
    const end = await page.getByRole('heading', { name: 'By section' }).boundingBox();
    const clip = { x: 0, y: 0, width: WIDTH, height: (end?.y ?? 0) - 8 };
    await page.screenshot({ path: join(ROOT, 'docs', `report-${colorScheme}.png`), fullPage: true, clip });
  }
} finally {
  stopRunners();
  await browser.close();
  rmSync(demo.dir, { recursive: true, force: true });
}

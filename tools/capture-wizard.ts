// Runs the wizard on the demo in tmux, and puts one of its screens into the README.

import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Tmux } from '@memfleet/sandbox';
import { createDemo } from '@memfleet/sandbox/demo';
import { DIST, ROOT } from './bundle/paths.ts';

const README = join(ROOT, 'README.md');
const CAPTURE = /(?<=<!-- capture -->\n\n```\n)[\s\S]*?(?=\n```)/;

const demo = createDemo();
const tmux = new Tmux({
  program: 'tmux',
  cwd: demo.repo,
  variables: { ...demo.variables, PATH: process.env.PATH },
});
try {
  tmux.send(`'${process.execPath}' '${join(DIST, 'memfleet.js')}'`, 'Enter');
  for (const shown of ['4 agents', 'Today the fleet']) {
    await tmux.waitFor(shown);
    tmux.send('Enter');
  }
  await tmux.waitFor(/undecided.*q quit/s);
  const screen = tmux.screen();
  writeFileSync(
    README,
    readFileSync(README, 'utf8').replace(CAPTURE, () => screen),
  );
  console.log(screen);
} finally {
  tmux.close();
  rmSync(demo.dir, { recursive: true, force: true });
}

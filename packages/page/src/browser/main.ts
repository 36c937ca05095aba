import type { PageData } from '../data.ts';
import { drawBars, nameOf } from './bars.ts';
import { drawDays } from './days.ts';
import { drawInside } from './inside.ts';
import { byId, element } from './look.ts';

const data: PageData = JSON.parse(byId('data').textContent ?? '');
const picker = byId('thread') as HTMLSelectElement;

function drawPicked(): void {
  const thread = data.threads[picker.selectedIndex];
  if (thread) drawInside(data, thread);
}

function drawAll(): void {
  drawBars(data, (index) => {
    picker.selectedIndex = index;
    drawPicked();
    picker.scrollIntoView({ block: 'center' });
  });
  drawPicked();
  drawDays(data);
}

document.title = `${data.project}: memfleet report`;
byId('project').textContent = data.project;
byId('about').textContent =
  `Context as Claude Code ${data.clientVersion} loads it, without the client's own prompt and tools.`;
byId('advice').hidden = data.moves.length === 0;
byId('moves').append(
  ...data.moves.map(({ command, why }) => element('li', element('code', command), ` ${why}.`)),
);
for (const thread of data.threads) picker.append(element('option', nameOf(thread)));

picker.addEventListener('change', drawPicked);
addEventListener('resize', drawAll);
matchMedia('(prefers-color-scheme: dark)').addEventListener('change', drawAll);
drawAll();

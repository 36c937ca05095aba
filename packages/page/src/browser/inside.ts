import type { PictureCap, PictureThread } from '@memfleet/report';
import type { PageData } from '../data.ts';
import { capText, percentOf } from './bars.ts';
import { byId, element, exact, KINDS } from './look.ts';
import { drawTreemap } from './treemap.ts';

/** One thread's caps, and its treemap from channel to file to section. */
export function drawInside({ channels }: PageData, thread: PictureThread): void {
  const own = thread.channels.flatMap((index) => channels[index] ?? []);
  const total = own.reduce((sum, { chars }) => sum + chars, 0);
  const unknown =
    thread.unknown > 0 ? ` Blocks of unknown size: ${thread.unknown}. memfleet probe can measure them.` : '';
  byId('caps').replaceChildren(...thread.caps.map(meterOf));
  byId('treemap-note').textContent =
    `${exact(total)} chars, by channel, file and section. Click a small tile to open it.${unknown}`;
  drawTreemap(own.map((node) => ({ node, color: KINDS[node.holds].color })));
}

function meterOf(cap: PictureCap): HTMLElement {
  const fill = element('span');
  fill.style.width = `${Math.min(100, percentOf(cap))}%`;
  const meter = element('div', capText(cap), element('div', fill));
  meter.classList.toggle('over', cap.used > cap.limit);
  return meter;
}

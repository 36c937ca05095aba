import type { PictureCap, PictureNode, PictureThread } from '@memfleet/report';
import type { PageData } from '../data.ts';
import { capText, percentOf } from './bars.ts';
import { byId, colorOf, draw, element, exact, KINDS, rounded, tooltipOf } from './look.ts';

interface Tile {
  name: string;
  value: number;
  text: string | undefined;
  itemStyle: { color: string; borderColor?: string };
  children: Tile[] | undefined;
}

/** One thread's caps, and its treemap from channel to file to section. */
export function drawInside({ channels }: PageData, thread: PictureThread): void {
  byId('caps').replaceChildren(...thread.caps.map(meterOf));
  byId('text').hidden = true;
  const own = thread.channels.flatMap((index) => channels[index] ?? []);
  const total = own.reduce((sum, { chars }) => sum + chars, 0);
  const unknown =
    thread.unknown > 0 ? ` ${thread.unknown} more of unknown size, which memfleet probe can measure.` : '';
  byId('treemap-note').textContent = `${exact(total)} chars, by channel, file and section.${unknown}`;

  const tileOf = ({ name, chars, text, children }: PictureNode, color: string): Tile => ({
    name,
    value: chars,
    text,
    itemStyle: { color },
    children: children?.map((child) => tileOf(child, color)),
  });
  // A function, since a string would be read as a template.
  const formatter = ({ name, value }: Tile) => `${name}  ${rounded(value)}`;
  const header = (color: string, fontWeight: string) => ({
    show: true,
    height: 22,
    color,
    fontWeight,
    formatter,
  });
  const chart = draw('treemap', {
    tooltip: {
      formatter: ({ treePathInfo, value }: { treePathInfo: Tile[]; value: number }) =>
        tooltipOf([
          treePathInfo
            .slice(1)
            .map(({ name }) => name)
            .join(' › '),
          `${exact(value)} chars`,
        ]),
    },
    series: {
      type: 'treemap',
      left: 0,
      right: 0,
      top: 0,
      bottom: 0,
      roam: false,
      nodeClick: false,
      breadcrumb: { show: false },
      label: {
        color: '#fff',
        position: 'insideTopLeft',
        formatter: ({ name, value }: Tile) => `${name}\n${rounded(value)}`,
      },
      levels: [
        { itemStyle: { borderColor: colorOf('card'), gapWidth: 4 } },
        {
          itemStyle: { borderColor: colorOf('line'), borderWidth: 3, gapWidth: 2 },
          upperLabel: header(colorOf('text'), 'bold'),
        },
        {
          itemStyle: { borderColor: colorOf('page'), borderWidth: 1, gapWidth: 1 },
          upperLabel: header(colorOf('text'), 'normal'),
        },
      ],
      data: own.map((channel) => tileOf(channel, KINDS[channel.holds].color)),
    },
  });
  chart.on('click', ({ data }) => {
    const text = (data as Tile | undefined)?.text;
    byId('text').hidden = !text;
    byId('text').textContent = text ?? '';
  });
}

function meterOf(cap: PictureCap): HTMLElement {
  const fill = element('span');
  fill.style.width = `${Math.min(100, percentOf(cap))}%`;
  const meter = element('div', capText(cap), element('div', fill));
  meter.classList.toggle('over', cap.used > cap.limit);
  return meter;
}

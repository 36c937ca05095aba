import type { PictureCap, PictureThread } from '@memfleet/report';
import type { PageData } from '../data.ts';
import { axisLook, byId, colorOf, draw, exact, KINDS, legendLook, tooltipOf } from './look.ts';

const ROW_PIXELS = 24;

export const nameOf = ({ agent, subagent }: PictureThread): string =>
  subagent ? `${agent} › ${subagent}` : agent;

export const percentOf = ({ used, limit }: PictureCap): number => Math.round((100 * used) / limit);

export const capText = (cap: PictureCap): string =>
  `${cap.name}: ${exact(cap.used)} of ${exact(cap.limit)} ${cap.unit}`;

export function drawBars({ threads, channels }: PageData, onPick: (thread: number) => void): void {
  const charsIn = (thread: PictureThread, kind: string) =>
    thread.channels.reduce(
      (sum, index) => sum + (channels[index]?.holds === kind ? channels[index].chars : 0),
      0,
    );
  const kinds = Object.entries(KINDS).filter(([kind]) => threads.some((thread) => charsIn(thread, kind) > 0));
  const hasOneAgent = threads.every(({ agent }) => agent === threads[0]?.agent);
  const labels = threads.map((thread) => (hasOneAgent ? (thread.subagent ?? 'main thread') : nameOf(thread)));
  const rows = {
    type: 'category',
    inverse: true,
    data: labels,
    axisTick: { show: false },
    axisLine: { show: false },
  };
  const margins = { top: 54, bottom: 6, outerBoundsMode: 'none' };
  const labelWidth = Math.min(innerWidth / 4, 24 + 7 * Math.max(...labels.map(({ length }) => length)));

  byId('bars').style.height = `${threads.length * ROW_PIXELS + 64}px`;
  const chart = draw('bars', {
    legend: { ...legendLook(), data: kinds.map(([, { name }]) => name) },
    grid: [
      { ...margins, left: labelWidth + 8, right: '38%' },
      { ...margins, left: '66%', right: '18%' },
    ],
    xAxis: [
      { ...axisLook(), position: 'top' },
      { gridIndex: 1, show: false, max: ({ max }: { max: number }) => Math.max(100, max) },
    ],
    yAxis: [
      {
        ...rows,
        axisLabel: { color: colorOf('text'), interval: 0, width: labelWidth, overflow: 'truncate' },
      },
      { ...rows, gridIndex: 1, axisLabel: { show: false } },
    ],
    tooltip: {
      formatter({ dataIndex }: { dataIndex: number }) {
        const thread = threads[dataIndex] as PictureThread;
        const sizes = thread.channels.map(
          (index) => `${channels[index]?.name}: ${exact(channels[index]?.chars ?? 0)} chars`,
        );
        return tooltipOf([nameOf(thread), ...sizes]);
      },
    },
    series: [
      ...kinds.map(([kind, { name, color }]) => ({
        type: 'bar',
        stack: 'chars',
        barWidth: 14,
        name,
        color,
        data: threads.map((thread) => charsIn(thread, kind)),
      })),
      {
        type: 'bar',
        xAxisIndex: 1,
        yAxisIndex: 1,
        barWidth: 8,
        data: threads.map(({ caps: [cap] }) => {
          if (!cap) return null;
          const isOver = cap.used > cap.limit;
          const label = {
            show: true,
            position: 'right',
            backgroundColor: colorOf('card'),
            padding: 2,
            color: colorOf(isOver ? 'over' : 'faint'),
            formatter: () => `${percentOf(cap)}% ${cap.name}`,
          };
          return { value: percentOf(cap), itemStyle: { color: colorOf(isOver ? 'over' : 'fine') }, label };
        }),
        markLine: {
          silent: true,
          z: 1,
          symbol: 'none',
          lineStyle: { color: colorOf('faint') },
          label: { position: 'start', color: colorOf('faint'), formatter: '100%' },
          data: [{ xAxis: 100 }],
        },
      },
    ],
  });
  chart.on('click', ({ dataIndex }) => onPick(dataIndex));
}

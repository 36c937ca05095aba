import type { PageData } from '../data.ts';
import { axisLook, byId, colorOf, draw, exact, KINDS, legendLook } from './look.ts';

const SERIES = [
  { key: 'cacheRead', name: 'read from the cache', color: KINDS.instructions.color },
  { key: 'cacheWrite', name: 'written to the cache', color: KINDS.listing.color },
  { key: 'input', name: 'other input', color: KINDS['git-state'].color },
  { key: 'output', name: 'output', color: KINDS.index.color },
] as const;

export function drawDays({ usage: { since, days } }: PageData): void {
  const period = `since ${since.slice(0, 10)}`;
  byId('days').hidden = days.length === 0;
  byId('days-note').textContent =
    days.length > 0
      ? `Tokens a day ${period}, as the transcripts record them.`
      : `No transcript has a request ${period}.`;
  if (days.length === 0) return;
  draw('days', {
    useUTC: true,
    legend: legendLook(),
    grid: { top: 40, left: 50, right: 10, bottom: 24 },
    tooltip: { trigger: 'axis', valueFormatter: exact },
    xAxis: {
      type: 'time',
      minInterval: 86_400_000,
      axisLabel: { color: colorOf('faint'), formatter: '{MMM} {d}', hideOverlap: true },
    },
    yAxis: axisLook(),
    series: SERIES.map(({ key, name, color }) => ({
      type: 'bar',
      stack: 'tokens',
      barMaxWidth: 40,
      name,
      color,
      data: days.map(({ day, tokens }) => [`${day}T00:00:00Z`, tokens[key]]),
    })),
  });
}

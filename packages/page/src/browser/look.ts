import { BarChart, TreemapChart } from 'echarts/charts';
import { GridComponent, LegendComponent, MarkLineComponent, TooltipComponent } from 'echarts/components';
import {
  type EChartsCoreOption,
  type EChartsType,
  getInstanceByDom,
  init,
  use as register,
} from 'echarts/core';
import { SVGRenderer } from 'echarts/renderers';
import type { PageData } from '../data.ts';

register([
  BarChart,
  GridComponent,
  LegendComponent,
  MarkLineComponent,
  SVGRenderer,
  TooltipComponent,
  TreemapChart,
]);

/** Each is dark enough for white labels, and light enough for a dark page. */
export const KINDS: Record<PageData['channels'][number]['holds'], { name: string; color: string }> = {
  instructions: { name: 'instructions', color: '#3b6fc4' },
  listing: { name: 'listings', color: '#b8650f' },
  prompt: { name: 'prompts', color: '#8159c0' },
  index: { name: 'memory', color: '#1f8a62' },
  'hook-output': { name: 'hooks', color: '#c04a82' },
  mcp: { name: 'MCP', color: '#15839a' },
  'git-state': { name: 'git', color: '#6b7582' },
};

export const byId = (id: string): HTMLElement => document.getElementById(id) as HTMLElement;

export const colorOf = (name: string): string =>
  getComputedStyle(document.body).getPropertyValue(`--${name}`).trim();

export const exact = new Intl.NumberFormat('en').format;
export const rounded = new Intl.NumberFormat('en', { notation: 'compact' }).format;

/** Strings become text nodes, and never markup. */
export function element(tag: string, ...children: (string | Node)[]): HTMLElement {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

export const tooltipOf = (lines: string[]): HTMLElement =>
  element('div', ...lines.map((line) => element('div', line)));

export const axisLook = () => ({
  axisLabel: { color: colorOf('faint'), formatter: rounded },
  splitLine: { lineStyle: { color: colorOf('line') } },
});

export const legendLook = () => ({
  top: 0,
  left: 0,
  itemWidth: 12,
  itemHeight: 12,
  textStyle: { color: colorOf('text') },
});

export function draw(id: string, option: EChartsCoreOption): EChartsType {
  const chart = getInstanceByDom(byId(id)) ?? init(byId(id), undefined, { renderer: 'svg' });
  const tooltip = {
    confine: true,
    backgroundColor: colorOf('card'),
    borderColor: colorOf('line'),
    textStyle: { color: colorOf('text') },
    ...(option.tooltip as object),
  };
  // Else a treemap would move from its old shape to the new one.
  chart.clear();
  chart.resize();
  chart.setOption({ animation: false, ...option, tooltip }, true);
  chart.off('click');
  return chart;
}

import type { PictureNode } from '@memfleet/report';
import { byId, colorOf, draw, exact, rounded, tooltipOf } from './look.ts';

interface Colored {
  node: PictureNode;
  color: string;
}

interface Tile {
  name: string;
  value: number;
  /** Its place among all the tiles. The chart copies what it is given, so a tile cannot hold its node. */
  id: string;
  itemStyle: { color: string };
  children: Tile[] | undefined;
}

/** A tile with a smaller share of the area has no room for a header and its parts. */
const OPEN_FROM = 0.06;
/** In a smaller tile the number would be cut off, and so misread. */
const NUMBER_FROM = 0.01;

/** `whole` is what the button leads back to, once a tile has been opened. */
export function drawTreemap(tops: Colored[], whole?: Colored[]): void {
  const total = tops.reduce((sum, { node }) => sum + node.chars, 0);
  const all: (Colored & { isClosed: boolean })[] = [];
  const tileOf = ({ node, color }: Colored): Tile => {
    const isClosed = node.children !== undefined && node.chars < OPEN_FROM * total;
    const id = String(all.push({ node, color, isClosed }) - 1);
    const children = isClosed ? undefined : node.children?.map((child) => tileOf({ node: child, color }));
    return { name: node.name, value: node.chars, id, itemStyle: { color }, children };
  };
  // Functions, since a string would be read as a template.
  const labelWith =
    (between: string) =>
    ({ name, value }: Tile) =>
      value < NUMBER_FROM * total ? name : `${name}${between}${rounded(value)}`;
  const header = (fontWeight: string) => ({
    show: true,
    height: 22,
    color: colorOf('text'),
    fontWeight,
    formatter: labelWith('  '),
  });

  byId('text').hidden = true;
  byId('back').hidden = !whole;
  byId('back').onclick = () => drawTreemap(whole ?? tops);
  const chart = draw('treemap', {
    tooltip: {
      formatter: ({ treePathInfo: [, ...path], value }: { treePathInfo: Tile[]; value: number }) =>
        tooltipOf([path.map(({ name }) => name).join(' › '), `${exact(value)} chars`]),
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
      label: { color: '#fff', lineHeight: 16, formatter: labelWith('\n') },
      levels: [
        { itemStyle: { borderColor: colorOf('card'), gapWidth: 4 } },
        {
          itemStyle: { borderColor: colorOf('line'), borderWidth: 3, gapWidth: 2 },
          upperLabel: header('bold'),
        },
        {
          itemStyle: { borderColor: colorOf('page'), borderWidth: 1, gapWidth: 1 },
          upperLabel: header('normal'),
        },
      ],
      data: tops.map(tileOf),
    },
  });
  chart.on('click', ({ data }) => {
    const tile = all[Number((data as Tile | undefined)?.id)];
    if (tile?.isClosed) return drawTreemap([tile], whole ?? tops);
    byId('text').hidden = !tile?.node.text;
    byId('text').textContent = tile?.node.text ?? '';
  });
}

import { hierarchy, treemap } from 'd3-hierarchy';
import { useState } from 'preact/hooks';
import type { Piece } from '../data.ts';
import { lengthOf } from './table.tsx';

const HEIGHT = 320;

interface Branch {
  children?: Branch[];
  piece?: Piece;
}

/** Hidden from screen readers and the keyboard. The table below it has the same pieces, and their text. */
export function Treemap({ pieces }: { pieces: Piece[] }) {
  const [text, setText] = useState<string>();
  const children = [...new Set(pieces.map(({ group }) => group))].map((group) => ({
    children: pieces.filter((piece) => piece.group === group).map((piece) => ({ piece })),
  }));
  const tree = hierarchy<Branch>({ children })
    .sum(({ piece }) => (piece ? lengthOf(piece) : 0))
    .sort((a, b) => (b.value ?? 0) - (a.value ?? 0));
  // Tiles are placed as percentages of this width, so that they stretch with the window or the paper.
  const width = Math.min(innerWidth, 1000);
  const tiles = treemap<Branch>()
    .size([width, HEIGHT])
    .paddingInner(({ depth }) => (depth === 0 ? 3 : 0))(tree)
    .leaves();
  return (
    <div aria-hidden="true">
      <div class="treemap" style={{ height: `${HEIGHT}px` }}>
        {tiles.map(
          ({ data: { piece }, x0, x1, y0, y1 }) =>
            piece && (
              // biome-ignore lint/a11y: the keyboard has the table
              <div
                key={pieces.indexOf(piece)}
                class={`series-${piece.bar.findIndex(Boolean)}`}
                title={`${piece.name}\n${piece.detail}\n${piece.cells[0]?.text} chars`}
                onClick={() => setText(piece.text)}
                style={{
                  left: `${(100 * x0) / width}%`,
                  width: `${(100 * (x1 - x0)) / width}%`,
                  top: `${y0}px`,
                  height: `${y1 - y0}px`,
                }}
              >
                <span>{piece.name}</span>
                <b>{piece.cells[0]?.text}</b>
                <small>{piece.detail}</small>
              </div>
            ),
        )}
      </div>
      {text && <pre>{text}</pre>}
    </div>
  );
}

import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Threads as Data } from '../data.ts';
import { Legend, lengthOf, SortableTable } from './table.tsx';
import { Treemap } from './treemap.tsx';

/** The address alone says which thread is open, so a link, a reload and Back all show the right one. */
export function Threads({ threads: { table, pieces, insides } }: { threads: Data }) {
  const [hash, setHash] = useState(location.hash);
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    addEventListener('hashchange', () => setHash(location.hash));
  }, []);
  const picked = insides.find(({ id }) => `#${id}` === hash);
  useLayoutEffect(() => {
    if (!picked) return;
    heading.current?.focus();
    heading.current?.scrollIntoView();
  }, [picked]);

  const inside = picked ?? insides[0];
  if (!inside) return null;
  const own = inside.pieces.flatMap((index) => pieces[index] ?? []).sort((a, b) => lengthOf(b) - lengthOf(a));
  const parts = { title: inside.title, heads: ['Text', 'Chars'], rows: own, series: table.series };
  return (
    <>
      <SortableTable table={table} />
      <h3 id={inside.id} ref={heading} tabIndex={-1}>
        {inside.title}
      </h3>
      <div key={inside.id} class="inside">
        <p class="note">{inside.summary}</p>
        <ul class="caps">
          {inside.caps.map(({ name, text, share }) => (
            <li key={name} class={share > 1 ? 'alarming' : undefined}>
              {name}: {text}
              <span>
                <i style={{ width: `${Math.min(100, 100 * share)}%` }} />
              </span>
            </li>
          ))}
        </ul>
        {own.length > 0 && (
          <>
            <Legend table={parts} />
            <Treemap pieces={own} />
            <SortableTable table={parts} isTitled={false} />
          </>
        )}
      </div>
    </>
  );
}

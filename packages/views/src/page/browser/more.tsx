import { useState } from 'preact/hooks';

export const FIRST_ROWS = 10;

/** The later rows of a long list wait behind a button. Print has them all. */
export function useMore(count: number) {
  const [showsAll, setShowsAll] = useState(false);
  return {
    classOf: (index: number) => (index >= FIRST_ROWS && !showsAll ? 'print-only' : undefined),
    button: count > FIRST_ROWS && (
      <button type="button" class="more" aria-expanded={showsAll} onClick={() => setShowsAll(!showsAll)}>
        {showsAll ? `Show the first ${FIRST_ROWS}` : `Show all ${count}`}
      </button>
    ),
  };
}

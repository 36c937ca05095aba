import { Writable } from 'node:stream';

const ESC = '\u001b[';
/** The alternate screen leaves the scrollback alone. Wrapping is off, in case a line is wider than measured. */
const ENTER = `${ESC}?1049h${ESC}?25l${ESC}?7l`;
const LEAVE = `${ESC}?7h${ESC}?25h${ESC}?1049l`;

interface FullScreen {
  /** Takes one whole frame with each write. */
  frames: NodeJS.WriteStream;
  close(): void;
}

/**
 * Draws the lines of each frame that differ from the last. Ink's own redrawing erases the scrollback when the
 * window shrinks, and draws nothing where `CI` is set.
 */
export function openFullScreen(terminal: NodeJS.WriteStream): FullScreen {
  let shown: string[] | undefined;
  const forget = () => {
    shown = undefined;
  };
  const frames = new Writable({
    decodeStrings: false,
    write(frame: string, _, done) {
      const lines = frame.split('\n').slice(0, terminal.rows || undefined);
      const changed = lines.map((line, row) =>
        line === shown?.[row] ? '' : `${ESC}${row + 1}H${ESC}2K${line}`,
      );
      if (frame) terminal.write((shown ? '' : `${ESC}2J`) + changed.join(''));
      shown = frame ? lines : shown;
      done();
    },
  });
  terminal.write(ENTER);
  terminal.prependListener('resize', forget);
  return {
    frames: Object.defineProperty(frames, 'columns', {
      get: () => terminal.columns || 80,
    }) as NodeJS.WriteStream,
    close() {
      terminal.off('resize', forget);
      terminal.write(LEAVE);
    },
  };
}

const BAR_WIDTH = 24;
const QUIET_MS = 300;
const REDRAW_MS = 80;

/** A bar on stderr for work that turns out to be slow. It clears itself when the work is done. */
export function progressBar(label: string): (done: number, total: number) => void {
  let nextDraw: number | undefined;
  let isShown = false;
  return (done, total) => {
    if (!process.stderr.isTTY) return;
    nextDraw ??= Date.now() + QUIET_MS;
    if (done >= total) {
      if (isShown) process.stderr.write('\r\u001b[K');
      isShown = false;
    } else if (Date.now() >= nextDraw) {
      const filled = Math.floor((done / total) * BAR_WIDTH);
      process.stderr.write(
        `\r${label} ${'█'.repeat(filled)}${'░'.repeat(BAR_WIDTH - filled)} ${Math.floor((done / total) * 100)}%`,
      );
      nextDraw = Date.now() + REDRAW_MS;
      isShown = true;
    }
  };
}

import type { Fleet } from '@memfleet/model';
import type { StoreChoice } from '@memfleet/upkeep';
import { show } from '../show.tsx';
import { Browser } from './browser.tsx';
import { Library } from './library.ts';

/** Runs the memory browser on this process's terminal. Gives a line for each thing that it changed. */
export async function runBrowser(fleet: Fleet, choice: StoreChoice): Promise<string[]> {
  const library = new Library(fleet, choice);
  let close = () => {};
  try {
    await new Promise<void>((quit, crash) => {
      close = show(<Browser library={library} quit={quit} />, { quit, crash });
    });
    await library.applying;
  } finally {
    close();
  }
  return library.done;
}

import type { MemoryInfo, StoreChoice } from '@memfleet/memory';
import type { Fleet } from '@memfleet/model';
import { failureOf, failureView } from '@memfleet/views/failure';
import type { Line } from '@memfleet/views/text';
import { editMemory } from '../editor.ts';
import { show } from '../show.tsx';
import { Browser, type BrowserProps } from './browser.tsx';
import { Library } from './library.ts';

/** Runs the memory browser on this process's terminal. Gives a line for each thing that it changed. */
export async function runBrowser(fleet: Fleet, choice: StoreChoice): Promise<string[]> {
  const library = new Library(fleet, choice);
  let start: BrowserProps['start'];
  for (;;) {
    let close = () => {};
    const memory = await new Promise<MemoryInfo | undefined>((end, crash) => {
      const quit = () => end(undefined);
      close = show(<Browser library={library} quit={quit} edit={end} start={start} />, { quit, crash });
    })
      .then((chosen) => library.applying.then(() => chosen))
      .finally(() => close());
    if (!memory) return library.done;
    start = { memory, ...(await edit(library, memory)) };
  }
}

async function edit(library: Library, memory: MemoryInfo): Promise<{ notice: string; failure?: Line[] }> {
  let notice = 'The text is as it was.';
  try {
    await editMemory(library.fresh(), [memory], {}, async (plan) => {
      if (plan.changes.length === 0) return true;
      await library.apply('memory edit', plan);
      notice = ['Done.', ...plan.summary, ...plan.notes.map(({ message }) => message)].join(' ');
      return true;
    });
    return { notice };
  } catch (error) {
    return { notice: '', failure: failureView(failureOf(error)) };
  }
}

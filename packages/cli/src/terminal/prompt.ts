import { toTerminal } from '@memfleet/views/outlet';

export const canAsk = (): boolean => Boolean(process.stdin.isTTY && process.stderr.isTTY);

/** Ctrl-C and Ctrl-D give an empty answer, which is always "no". */
export async function askForText(question: string): Promise<string> {
  const { createInterface } = await import('node:readline');
  // Ink leaves stdin unreferenced, and the process would then end in the middle of the question.
  process.stdin.ref();
  const reader = createInterface({ input: process.stdin, output: process.stderr });
  return new Promise((resolve) => {
    let answer: string | undefined;
    reader.once('close', () => {
      if (answer === undefined) process.stderr.write('\n');
      resolve(answer ?? '');
    });
    reader.question(`${toTerminal(question.split('\n'), false).join('\n')} `, (typed) => {
      answer = typed.trim();
      reader.close();
    });
  });
}

/** The answer in lower case. */
export const ask = async (question: string): Promise<string> => (await askForText(question)).toLowerCase();

export const isYes = (answer: string): boolean => answer === 'y' || answer === 'yes';

/** Whether the wizard or the browser can take over the screen. */
export const canDraw = (): boolean => canAsk() && process.stdout.isTTY && process.env.TERM !== 'dumb';

import { main } from '@memfleet/cli/main';

export interface Question {
  code: string;
  message: string;
  file?: string;
  nextStep?: string;
}

export interface Output {
  error?: Question;
  /** Of `undo --list`. */
  history?: { id: number; status: string; time: string }[];
}

/** Runs the command in this process, as if started in `dir` with nothing else in its environment. */
export async function memfleet(variables: NodeJS.ProcessEnv, dir: string, args: string[]): Promise<Output> {
  const { env, exitCode, stdout, stderr } = process;
  const [cwd, writeOut, writeErr] = [process.cwd(), stdout.write, stderr.write];
  const listeners = new Set([stdout, stderr].flatMap((stream) => stream.listeners('error')));
  const [printed, aside]: [unknown[], unknown[]] = [[], []];
  process.env = { ...variables };
  process.chdir(dir);
  stdout.write = (text) => printed.push(text) > 0;
  stderr.write = (text) => aside.push(text) > 0;
  try {
    await main([...args, '--format', 'json']);
  } finally {
    Object.assign(process, { env, exitCode });
    process.chdir(cwd);
    [stdout.write, stderr.write] = [writeOut, writeErr];
    for (const stream of [stdout, stderr])
      for (const listener of stream.listeners('error'))
        if (!listeners.has(listener)) stream.off('error', listener as () => void);
  }
  // Only a command line that cannot be parsed gives no JSON.
  if (printed.length === 0) throw new Error(`memfleet ${args.join(' ')}: ${aside.join('')}`);
  return JSON.parse(printed.join(''));
}

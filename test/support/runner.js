// Runs the bundled command again and again in one process, each time as if it had just been started.
import { createRequire } from 'node:module';

const bin = process.argv[2] ?? '';
const require = createRequire(import.meta.url);

/** @param {NodeJS.WriteStream} stream */
function capture(stream) {
  /** @type {Buffer[]} */
  const chunks = [];
  stream.removeAllListeners('error');
  stream.write = (chunk) => chunks.push(Buffer.from(chunk)) > 0;
  return () => Buffer.concat(chunks).toString();
}

/** @param {{ args: string[], cwd: string, variables: NodeJS.ProcessEnv }} call */
async function run({ args, cwd, variables }) {
  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, variables);
  process.chdir(cwd);
  process.argv = [process.execPath, bin, ...args];
  process.exitCode = 0;
  const [stdout, stderr] = [capture(process.stdout), capture(process.stderr)];
  // Node then runs the bin's few lines again. What it imports stays loaded.
  delete require.cache[require.resolve(bin)];
  await require(bin).done;
  process.send?.({ code: process.exitCode, stdout: stdout(), stderr: stderr() });
}

process.on('message', run);

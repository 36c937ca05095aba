// npm runs this for `npm pack` and for an install from git. It has no dependencies yet, so it is plain JavaScript.
import { execSync } from 'node:child_process';
import { lstatSync, mkdirSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const { npm_config_global: isGlobal, npm_config_prefix, npm_config_dry_run, ...inherited } = process.env;

if (process.env._PACOTE_NO_PREPARE_) {
  // For a git URL, npm first runs `npm install` in a temp clone, and later runs this script again to pack it. With
  // -g that first step links the clone as the global package, and the real install would follow the link.
  const prefix = process.env.npm_config_global_prefix;
  const link = prefix && join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', 'memfleet');
  if (isGlobal && link && lstatSync(link, { throwIfNoEntry: false })?.isSymbolicLink()) {
    unlinkSync(link);
    mkdirSync(link);
  }
} else if (!process.env.npm_config_user_agent?.startsWith('pnpm') || process.env.npm_command === 'pack') {
  const run = (/** @type {string} */ command) =>
    execSync(command, {
      cwd: fileURLToPath(new URL('..', import.meta.url)),
      env: inherited,
      stdio: ['ignore', 2, 2],
    });
  // Leaves out the tests' copy of Claude Code, which is 320 MB.
  run(
    'npx -y pnpm@10.34.9 install --frozen-lockfile --prod=false --filter=!@memfleet/test --config.confirmModulesPurge=false',
  );
  run(`"${process.execPath}" --import tsx tools/bundle.ts`);
}

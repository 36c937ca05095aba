import { dirname, join } from 'node:path';
import { readJsonObject, recordOf } from '@memfleet/base/files';
import { type Tool, withoutFlags } from './tool.ts';

const VALUED = {
  '--prefix': 'dir',
  '--dir': 'dir',
  '--cwd': 'dir',
  '-C': 'dir',
  '--workspace': 'workspace',
  '--filter': 'workspace',
  '-F': 'workspace',
} as const;
const PLAIN = /^-(?:[srw]|ws|-(?:silent|recursive|workspaces|workspace-root|parallel|stream|bun))$/;
const RUN = /^run(?:-script)?$/;
/** Built-in commands. pnpm, yarn and bun take any other word for the name of a script. */
const OWN_COMMAND =
  /^(?:add|audit|bin|cache|ci|config|create|dedupe|deploy|dlx|env|exec|fetch|i|import|info|init|install|link|list|ls|outdated|pack|patch|prune|publish|rebuild|remove|rm|setup|store|unlink|up|update|upgrade|version|why|workspaces|x)$/;

export const packageScripts: Tool = {
  noun: 'script',
  manifest: /^package\.json$/,
  callIn(program, args) {
    if (args.includes('--if-present')) return undefined;
    const inWorkspace = program === 'yarn' && args[0] === 'workspace';
    const parsed = withoutFlags(
      inWorkspace ? ['--workspace', ...args.slice(1)] : args,
      program === 'npm' ? { ...VALUED, '-w': 'workspace' } : VALUED,
      PLAIN,
      ([first = '']) => (RUN.test(first) ? 2 : 1),
    );
    const [first = '', second] = parsed?.words ?? [];
    const isRun = RUN.test(first);
    const name = isRun ? second : first;
    const isOwn =
      program === 'npm'
        ? !/^(?:test|start)$/.test(first)
        : OWN_COMMAND.test(first) || (program === 'bun' && /^(?:test|build)$/.test(first));
    if (!name || (isOwn && !isRun) || (name === 'env' && isRun)) return undefined;
    const isScriptOnly =
      program === 'npm' || (program === 'pnpm' && (isRun || name === 'test')) || name.includes(':');
    const isForAll = args.some((arg) => /^-(?:r|ws|-recursive|-workspaces)$/.test(arg));
    return { ...parsed, name, isForAll, mayBeProgram: !isScriptOnly };
  },
  offerOf({ files }, file) {
    const manifest = readJsonObject(files, file);
    if (Object.keys(manifest).length === 0) return undefined;
    const names = Object.keys(recordOf(manifest.scripts));
    const isThere = (...path: string[]) => files.stat(join(dirname(file), ...path)) !== undefined;
    const dependencies = { ...recordOf(manifest.dependencies), ...recordOf(manifest.devDependencies) };
    return {
      names,
      files: [file],
      has: (name) => names.includes(name) || (name === 'start' && isThere('server.js')),
      hasProgram: (name) => Object.hasOwn(dependencies, name) || isThere('node_modules', '.bin', name),
    };
  },
  // A dependency's line looks like a script's, so values that look like versions are left out.
  namesIn: (lines) =>
    [...lines.matchAll(/"([^"\s]+)"\s*:\s*"(?![\^~<>=*\d]|latest|\w+:)/g)].map(([, name = '']) => name),
};

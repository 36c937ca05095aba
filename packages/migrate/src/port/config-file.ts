import { dirname, resolve } from 'node:path';
import { type FileView, isInside, isRecord, MemfleetError, readExactText } from '@memfleet/base/files';
import { deepmerge } from 'deepmerge-ts';
import JSON5 from 'json5';

/** OpenClaw's own limit, which also stops a cycle of includes. */
const MAX_INCLUDE_DEPTH = 10;
const VARIABLE = /\$(\$?)\{([A-Z_][A-Z0-9_]*)\}/g;

/** The parts of the config that say where workspaces are. `*` is any key or item. */
type Wanted = { [key: string]: Wanted };
const ENTRY: Wanted = { id: {}, workspace: {}, default: {} };
const ROSTER: Wanted = {
  agents: { defaults: { workspace: {} }, entries: { '*': ENTRY }, list: { '*': ENTRY } },
};

/**
 * The `agents` of an `openclaw.json`, with each `$include` in its place. The rest may hold tokens, so it is not kept,
 * the files that it includes are not opened, and no error quotes any text.
 */
export function agentsIn(files: FileView, configFile: string): Record<string, unknown> {
  const top = files.realPath(dirname(configFile));

  const expand = (value: unknown, wanted: Wanted, file: string, depth: number): unknown => {
    if (Array.isArray(value)) return value.map((item) => expand(item, wanted['*'] ?? {}, file, depth));
    if (!isRecord(value)) return value;
    const { $include = [], ...own } = value;
    const included = [$include].flat().map((name) => {
      const path = includedFile(name, file, depth);
      return expand(parsed(files, path), wanted, path, depth + 1);
    });
    const kept = Object.entries(own).flatMap(([key, child]) => {
      const below = Object.hasOwn(wanted, key) ? wanted[key] : wanted['*'];
      return below ? [[key, expand(child, below, file, depth)]] : [];
    });
    return deepmerge(
      ...included,
      ...(kept.length > 0 || included.length === 0 ? [Object.fromEntries(kept)] : []),
    );
  };

  const includedFile = (name: unknown, file: string, depth: number): string => {
    if (typeof name !== 'string') throw invalid(file, 'an $include is not a path');
    const path = resolve(dirname(file), name);
    if (depth === MAX_INCLUDE_DEPTH)
      throw invalid(file, `its includes go round, or more than ${MAX_INCLUDE_DEPTH} deep`);
    if (!isInside(top, files.realPath(path)))
      throw invalid(file, `it includes ${name}, which is outside ${top}`);
    if (!files.read(path)) throw invalid(file, `it includes ${name}, which does not exist`);
    return path;
  };

  const config = expand(parsed(files, configFile), ROSTER, configFile, 0);
  return isRecord(config) && isRecord(config.agents) ? config.agents : {};
}

/** Fills in each `${NAME}`, as OpenClaw does. `$${NAME}` stands for that text itself. */
export function withVariables(
  text: string,
  variables: Record<string, string | undefined>,
  file: string,
): string {
  return text.replace(VARIABLE, (whole, isEscaped: string, name: string) => {
    const value = isEscaped ? whole.slice(1) : variables[name];
    if (value) return value;
    throw new MemfleetError(`its roster uses the variable ${name}, which is not set`, {
      code: 'invalid-config',
      file,
      nextStep: `Set ${name} as it is set for OpenClaw, and run the command again.`,
    });
  });
}

function parsed(files: FileView, file: string): unknown {
  const text = readExactText(files, file) ?? '{}';
  try {
    return JSON5.parse(text);
  } catch (error) {
    throw invalid(file, 'is not valid JSON5', (error as { lineNumber?: number }).lineNumber);
  }
}

const invalid = (file: string, cause: string, line?: number) =>
  new MemfleetError(cause, {
    code: 'invalid-config',
    file,
    line,
    nextStep: 'Correct it, or name one workspace.',
  });

import { lstatSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';

/** Every entry below `dir` with its mode and bytes, except memfleet's own state. For comparing before and after. */
export function snapshot(dir: string, below = ''): Record<string, string> {
  const entries: Record<string, string> = {};
  for (const name of readdirSync(join(dir, below))) {
    if (name === '.local' || (below.endsWith('.git') && /^\.?memfleet-/.test(name))) continue;
    const key = below ? `${below}/${name}` : name;
    const path = join(dir, key);
    const stat = lstatSync(path);
    const mode = (stat.mode & 0o777).toString(8);
    if (stat.isSymbolicLink()) entries[key] = `-> ${readlinkSync(path)}`;
    else if (stat.isDirectory()) Object.assign(entries, { [`${key}/`]: mode }, snapshot(dir, key));
    else if (stat.isFile()) entries[key] = `${mode} ${readFileSync(path, 'latin1')}`;
  }
  return entries;
}

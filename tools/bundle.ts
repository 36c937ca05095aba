import { cpSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pluginHooks } from '@memfleet/cli/guard';
import { configJsonSchema } from '@memfleet/model';
import { bundleCode } from './bundle/code.ts';
import { writeDeclarations } from './bundle/declarations.ts';
import { licenceNotices } from './bundle/licences.ts';
import { DIST, ROOT } from './bundle/paths.ts';

rmSync(DIST, { recursive: true, force: true });
const inputs = await bundleCode();

cpSync(join(ROOT, 'packages/model/src/hook-script/runtime'), join(DIST, 'runtime'), {
  recursive: true,
  filter: (path) => !path.endsWith('.ts'),
});
writeFileSync(join(DIST, 'config.schema.json'), `${JSON.stringify(configJsonSchema(), null, 2)}\n`);
writeFileSync(join(DIST, 'THIRD-PARTY-LICENSES.txt'), licenceNotices(inputs));
mkdirSync(join(ROOT, 'plugin/hooks'), { recursive: true });
writeFileSync(join(ROOT, 'plugin/hooks/hooks.json'), `${JSON.stringify(pluginHooks(), null, 2)}\n`);

// A plugin may run nothing outside its own directory, so it holds the program.
const IN_PLUGIN = join(ROOT, 'plugin/dist');
rmSync(IN_PLUGIN, { recursive: true, force: true });
cpSync(DIST, IN_PLUGIN, { recursive: true, filter: (path) => !/^(?:api|memfleet)-/.test(basename(path)) });
writeDeclarations();

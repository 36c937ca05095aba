import { basename, join, posix } from 'node:path';
import { isFile, listOf, plural, unique, uniqueBy } from '@memfleet/base/files';
import { SKILL_FILE } from '@memfleet/model';
import { CLIENTS, claude, clientsInUse } from '@memfleet/model/clients';
import { quote } from 'shell-quote';
import type { Problem, Rule } from '../rule.ts';

const skill = (name: string) => `---\nname: ${name}\ndescription: Use it to cut a release.\n---\nTag it.\n`;

export const skillUnshared: Rule = {
  id: 'skill-unshared',
  summary: 'Only some of the clients in use can see a skill.',
  explanation:
    'Claude Code reads only `.claude/skills`, while Codex and Gemini CLI read `.agents/skills` and their own folders. A warning where Claude Code lacks a skill of `.agents/skills`, or where a client has some skills of a folder and lacks the others. Otherwise info, since a skill may be meant for one client.',
  check(_, fleet) {
    const { files, root } = fleet;
    const agents = fleet.selected.filter(({ dir }) => dir === root);
    const clients = [claude, ...clientsInUse(fleet).map(({ client }) => client)];
    const folders = unique(CLIENTS.flatMap(({ skillFolders }) => skillFolders.project));
    return (agents.length > 0 ? clients : []).flatMap(({ name, label, skillFolders: { project: own } }) => {
      const others = uniqueBy(
        folders.filter((folder) => !own.includes(folder)),
        (folder) => files.realPath(join(root, folder)),
      );
      return others.flatMap((folder): Problem[] => {
        const names = files
          .list(join(root, folder))
          .map((entry) => entry.name)
          .filter((one) => isFile(files, join(root, folder, one, SKILL_FILE)));
        if (names.length === 0) return [];
        // A link that leads nowhere gives no skill, and `ln -f` replaces it.
        const entries = own
          .flatMap((one) => files.list(join(root, one)).map((entry) => join(root, one, entry.name)))
          .filter((path) => files.stat(path));
        const targets = new Set(entries.map((path) => files.realPath(path)));
        const lacking = names.filter(
          (one) =>
            !entries.some((path) => basename(path) === one) &&
            !targets.has(files.realPath(join(root, folder, one))),
        );
        if (lacking.length === 0) return [];
        const linkDir = own.includes('.agents/skills') ? '.agents/skills' : (own[0] as string);
        const link = quote([
          'ln',
          '-sf',
          ...lacking.map((one) => posix.relative(linkDir, `${folder}/${one}`)),
          `${linkDir}/`,
        ]);
        const isSlip = lacking.length < names.length || (name === claude.name && folder === '.agents/skills');
        return [
          {
            agents,
            severity: isSlip ? 'warning' : 'info',
            file: join(root, folder, lacking[0] as string, SKILL_FILE),
            subject: name,
            message: `${label} does not see ${plural(lacking.length, 'skill')} of ${folder}: ${listOf(lacking)}.`,
            fix: `Link ${lacking.length > 1 ? 'each' : 'it'} into ${linkDir}${lacking.length > 5 ? '' : `, from the root: \`mkdir -p ${linkDir} && ${link}\``}.`,
            size: lacking.length,
          },
        ];
      });
    });
  },
  examples: () => ({
    bad: { 'CLAUDE.md': 'Use tabs.\n', '.agents/skills/release/SKILL.md': skill('release') },
    good: { 'CLAUDE.md': 'Use tabs.\n', '.claude/skills/release/SKILL.md': skill('release') },
  }),
};

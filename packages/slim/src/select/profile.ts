import { memoizeWeakly } from '@memfleet/base/files';
import {
  type Agent,
  contextOf,
  DEFAULT_SUBAGENT,
  definitionBlocks,
  type Fleet,
  subagentThread,
} from '@memfleet/model';
import { withoutBrief } from '@memfleet/model/hook-script';
import type { Subagent } from '../briefs/subagents.ts';
import { has, type Words, words } from './words.ts';

/** What a subagent is for. A `generalist` may be given any work. It is the default where the name says nothing. */
export type Role =
  'generalist' | 'lead' | 'researcher' | 'writer' | 'designer' | 'tester' | 'reviewer' | 'operator';

/** What a definition says about its subagent. */
export interface Profile {
  name: string;
  role: Role;
  /** Its name and description. */
  summary: string;
  /** The summary, the prompt without its brief, and the preloaded skills. */
  text: string;
  canRun: boolean;
  canEdit: boolean;
  hasSkills: boolean;
  /** By its definition alone, since each user may have other servers. */
  mayHaveMcp: boolean;
}

const LEADS = words(
  'orchestr, coordinat, delegat, dispatch, supervis, lead\\b, manager, director, chief',
  '委譲, 統括, 协调, 调度',
);

/** By the name alone, since a description also says what a subagent does not do. The first match counts. */
const ROLES: [Role, Words][] = [
  ['reviewer', words('review, audit, critic, inspect, scanner, checker')],
  ['tester', words('test, qa\\b, e2e\\b, verif')],
  ['writer', words('docs?\\b, document, (?:tech\\w*|content|copy|blog) ?writer, translat, proofread')],
  ['operator', words('deploy, devops, ops\\b, sre\\b, infra, release, ci\\b')],
  ['generalist', words('dev, engineer, build, implement, fix, cod, architect, refactor, debug')],
  ['researcher', words('research, explor, scout, search, locat, finder, librarian, analyst')],
  // Only visual designers: an "api designer" or a "database designer" must not match.
  ['designer', words('(?:^|(?:ui|visual|graphic|product|web|brand) )designer, ux\\b')],
];

export const profilesIn = memoizeWeakly((fleet: Fleet) =>
  memoizeWeakly(({ name, definition, agents }: Subagent): Profile => {
    const context = contextOf(fleet, agents[0] as Agent);
    const { hasTool } = subagentThread(context, name);
    const preloaded = (definition ? definitionBlocks(context, definition) : []).flatMap(
      ({ channel, text = '' }) => (channel === 'preloaded-skill' ? text : []),
    );
    const spacedName = name.replace(/[-_]/g, ' ');
    const isGeneralPurpose = name === DEFAULT_SUBAGENT;
    const summary = isGeneralPurpose ? '' : `${spacedName}\n${definition?.description}`;
    const role = ROLES.find(([, pattern]) => has(spacedName, pattern))?.[0] ?? 'generalist';
    return {
      name,
      role: has(spacedName, LEADS) || (hasTool('Agent') && has(summary, LEADS)) ? 'lead' : role,
      summary,
      text: [summary, withoutBrief(`${definition?.prompt ?? ''}\n`), ...preloaded].join('\n'),
      canRun: hasTool('Bash') || hasTool('PowerShell'),
      canEdit: hasTool('Edit') || hasTool('Write'),
      hasSkills: hasTool('Skill'),
      mayHaveMcp:
        Boolean(definition?.fields.mcpServers) ||
        (definition?.tools.allowed?.some((tool) => /^mcp__|^\*$/.test(tool)) ?? true),
    };
  }),
);

import { basename, extname } from 'node:path';
import { groupBy, memoizeWeakly, unique } from '@memfleet/base/files';
import { bodyOf, type Section, sectionsAbove } from '@memfleet/instructions';
import { isRuleHeading, soundsLikeRule } from '@memfleet/model/hook-script';
import { countOf, has, nameAsWord, words } from './words.ts';
import { HARMFUL, WORK, type Work } from './work.ts';

/**
 * Kinds of text that no subagent's work needs. `steering` is for the agent that talks to the user, `set-up` lists
 * skills and commands that Claude Code lists anyway, `mcp` is about MCP tools, and `record` is a long file tree or history.
 */
export type Kind = 'steering' | 'set-up' | 'mcp' | 'record';

const STEERING_HEADING = words(
  `delegat, orchestrat, sub-?agents?\\b, agents\\b(?!\\.md), agent (?:teams?|routing|selection|usage|dispatch), multi-agent, main (?:agent|thread), team\\b, routing, parallel
  models?\\b, plan(?:ning)?[ -]mode, session[ -](?:start|end|protocol|routine|hand), (?:start|end) of (?:\\w+ )?session, (?:every|each|new) session
  compaction, context (?:management|window), hand-?offs?\\b, persona\\b, personality, who you are
  делегир, delegaci, délégation, delegierung`,
  '委譲, 委任, サブエージェント, エージェント, セッション(?:開始|終了), ペルソナ, 口調, 委派, 子代理, 人格, 编排, 위임, 서브 ?에이전트',
);
const STEERING_WORD = words(
  `delegat, orchestrat, (?:sub-?)?agents?\\b(?!\\.md), spawn, dispatch, main (?:thread|loop|session), the user\\b, session, plan mode, AskUserQuestion, compact, opus\\b, sonnet\\b, haiku\\b, /clear\\b
  агент, agente`,
  '委譲, 委任, エージェント, セッション, ユーザー, 委派, 代理, 会话, 用户, 위임, 에이전트, 세션, 사용자',
);
/** The steering words that also occur in rules for subagents. */
const WEAK_WORD = words(
  'the user\\b, (?<!sub-?)agents?\\b(?!\\.md), (?<!main )session, агент, agente',
  'ユーザー, 用户, 사용자, (?<!サブ)エージェント, (?<!子)代理, (?<!서브 ?)에이전트, セッション, 会话, 세션',
);
const SET_UP_HEADING = words('skills?\\b, slash commands?, custom commands', 'スキル, 技能, 스킬');
const MCP = /(?<![a-z])mcp(?![a-z])/i;
const RECORD_HEADING = words(
  '(?:project|repo\\w*|directory|folder|file) (?:structure|layout|tree), history, (?:project|current) (?:state|status), roadmap, backlog, recent changes',
  'ディレクトリ構, 目录结构, 项目结构, 履歴',
);
const FOR_WORKERS = words(
  '(?:all|every|any|each) (?:sub-?)?agents?\\b, workers?\\b, (?:hand-?off|output|report|return) format, (?:as|for|if you are) (?:an? )?sub-?agents?\\b, (?:sub-?)?agents? (?:must|should|may not|never|always|do not|don.t|cannot|rules|guidelines|constraints)',
  '全エージェント, サブエージェントは, 共通, 所有代理',
);
/** A sentence that opens like this tells workers what to do, with or without a word such as "must". */
const ADDRESSES_WORKERS =
  /(?:^\W*|\. )(?:(?:all|every|any|each) (?:sub-?)?agents?|sub-?agents|workers)\b(?! (?:are|is|live)\b)/im;
/** The product itself may be about agents or sessions. Then the text names its code. */
const NAMES_CODE =
  /(?<![\w/-])[\w/-]+\.(?:[cm]?[jt]sx?|py|rs|go|java|kt|swift|rb|php|cs|cpp|c|sql)\b|^\s*```(?:[jt]sx?|typescript|javascript|python|rust|go|java|kotlin|swift|ruby|php|sql)\b/gm;
const AGENT_IN_NAME = /agent|orchestrat|session/i;
const SLASH_COMMAND = /(?<![\w/.:~*}-])\/[a-z][\w:-]+(?![\w/.-])/g;

/** A record this long costs more than the rest of a brief, and is one Read away. */
const LONG_RECORD_CHARS = 8_000;
const MANY = 3;
const CHARS_PER_SIGN = 250;

export const namesAKind = (heading: string): boolean =>
  has(heading, STEERING_HEADING) || has(heading, SET_UP_HEADING) || MCP.test(heading);

export interface Reading {
  kind: Kind | undefined;
  /** The kinds of work that its heading names, or else those of the nearest heading above that names any. */
  work: Work[];
  /** It has a rule that is not about agents, sessions or skills, and so may bind anyone. */
  hasOtherRule: boolean;
  /** Its lines that sound like rules. */
  rules: string[];
  /** The subagents that its rules name, in lower case. */
  addressees: string[];
}

/** Reads each section of the files that one directory loads. `team` are the subagents' names. */
export function readerOf(sections: Section[], team: string[]): (section: Section) => Reading {
  const children = groupBy(sections, ({ parent }) => parent);
  const treeText: (section: Section) => string = memoizeWeakly((section: Section) =>
    [section.text, ...(children.get(section) ?? []).map(treeText)].join('\n'),
  );
  const teamNames = new RegExp(team.map(nameAsWord).join('|') || '(?!)', 'gi');
  const teamIn = (text: string) => unique(text.toLowerCase().match(teamNames) ?? []);
  const sourceFiles = unique(sections.flatMap(({ text }) => text.match(NAMES_CODE) ?? []));
  // If the project itself builds agents, words such as "agent" and "session" describe its code.
  const buildsAgents = sourceFiles.filter((name) => AGENT_IN_NAME.test(name)).length >= MANY;
  const buildsMcp = sourceFiles.some((name) => MCP.test(name));
  const signsIn = (text: string) =>
    countOf(text, STEERING_WORD) + countOf(text, teamNames) + countOf(text, SLASH_COMMAND);
  const isDense = (text: string, times = 1) => signsIn(text) * CHARS_PER_SIGN >= text.length * times;

  /** Several subagents are often named in passing, and a roster has a line for each. */
  const isRoster = ({ text }: Section) => {
    const least = soundsLikeRule(text) ? 2 * MANY : MANY;
    return (
      teamIn(text).length >= least && text.split('\n').filter((line) => has(line, teamNames)).length >= least
    );
  };

  const ownSubject = memoizeWeakly((section: Section): Kind | 'for workers' | Work[] | undefined => {
    const isTitle = section.headings.length === 0;
    const stem = basename(section.file, extname(section.file));
    // The title of a CLAUDE.md is the project's name.
    if (isTitle && /^(?:claude|agents|readme)$/i.test(stem)) return undefined;
    // An aside may name any subject.
    const own = section.heading.replace(/[(（].*/, '');
    const heading = isTitle ? `${stem.replaceAll('_', ' ')} ${own}` : own;
    const text = treeText(section);
    if (has(heading, FOR_WORKERS)) return 'for workers';
    if (has(heading, RECORD_HEADING) && section.text.length > LONG_RECORD_CHARS) return 'record';
    const isAboutCode = countOf(text, NAMES_CODE) * 2 > signsIn(text);
    if (!isAboutCode) {
      if (!buildsAgents && has(heading, STEERING_HEADING) && isDense(text, 0.5) && signsIn(text) > 1)
        return 'steering';
      if (isRoster(section) && isDense(section.text)) return 'steering';
      if (!buildsMcp && MCP.test(heading)) return 'mcp';
      if (
        has(heading, SET_UP_HEADING) ||
        (countOf(text, SLASH_COMMAND) >= Math.max(MANY, text.length / CHARS_PER_SIGN) &&
          /slash|skill/i.test(text))
      )
        return 'set-up';
    }
    const work = (Object.keys(WORK) as Work[]).filter((one) => has(heading, WORK[one]));
    // A heading that also has a steering word, such as "Agents' colours", is not about that work.
    return work.length > 0 && !has(heading, STEERING_WORD) ? work : undefined;
  });

  return memoizeWeakly((section: Section) => {
    const subjects = [section, ...sectionsAbove(section)].map(ownSubject);
    const kind = subjects.includes('for workers')
      ? undefined
      : subjects.find((one) => typeof one === 'string');
    // What stands under a heading such as "Invariants" binds everyone, whatever work its own heading names.
    const isAmongRules = sectionsAbove(section).some(
      (above) => isRuleHeading(above.headings.at(-1) ?? '') && !ownSubject(above),
    );
    const rules = bodyOf(section).split('\n').filter(soundsLikeRule);
    const mayBindAnyone = (rule: string) =>
      has(rule, FOR_WORKERS) || has(rule, HARMFUL) || signsIn(rule) === countOf(rule, WEAK_WORD);
    return {
      kind: kind as Kind | undefined,
      work: (!isAmongRules && subjects.find(Array.isArray)) || [],
      hasOtherRule: has(section.text, ADDRESSES_WORKERS) || rules.some(mayBindAnyone),
      rules,
      addressees: rules
        .map(teamIn)
        .filter(({ length }) => length < MANY)
        .flat(),
    };
  });
}

// The runtime is slow to load, for its long patterns and `node:crypto`, and most runs of lint need none of it.
// The build bundles each file of ./libraries on its own, as it does those of `@memfleet/base/lazy`.
import { lazily } from '@memfleet/base/lazy';
import { showsSign } from './quick-signs.ts';

type HardRules = typeof import('./libraries/hard-rules.js');
type Hooks = typeof import('./libraries/hooks.js');

const hardRules = lazily<HardRules>('./libraries/hard-rules.js', import.meta.url);
/** @internal */
export const hooks = lazily<Hooks>('./libraries/hooks.js', import.meta.url);

export const isRuleHeading: HardRules['isRuleHeading'] = (...args) => hardRules().isRuleHeading(...args);
export const piecesOf: HardRules['piecesOf'] = (...args) => hardRules().piecesOf(...args);
export const soundsLikeRule = (text: string): boolean => showsSign(hardRules().ruleSigns.wordings, text);

export const additionsFor: Hooks['additionsFor'] = (...args) => hooks().additionsFor(...args);
export const answerWith: Hooks['answerWith'] = (...args) => hooks().answerWith(...args);
export const changedSources: Hooks['changedSources'] = (...args) => hooks().changedSources(...args);
export const excerptId: Hooks['excerptId'] = (...args) => hooks().excerptId(...args);
export const extractCore: Hooks['extractCore'] = (...args) => hooks().extractCore(...args);
export const hashOfOwn: Hooks['hashOfOwn'] = (...args) => hooks().hashOfOwn(...args);
export const keysIn: Hooks['keysIn'] = (...args) => hooks().keysIn(...args);
export const parseCore: Hooks['parseCore'] = (...args) => hooks().parseCore(...args);
export const partsFor: Hooks['partsFor'] = (...args) => hooks().partsFor(...args);
export const shortHash: Hooks['shortHash'] = (...args) => hooks().shortHash(...args);
export const stdoutFor: Hooks['stdoutFor'] = (...args) => hooks().stdoutFor(...args);
export const withHeadings: Hooks['withHeadings'] = (...args) => hooks().withHeadings(...args);

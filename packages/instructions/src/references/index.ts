export { codeAt, dirsEnteredBefore, isExcused, mayBeBanned, passageOf } from './context.ts';
export { isImport, type Mention, mentionsIn } from './mentions.ts';
export { type MissingPath, missingPathsIn } from './missing.ts';
export { repoEntries } from './repo.ts';
export { baseOf, dirsOf, memorySource, ownText, type Source, sourcesOf } from './sources.ts';
export { type StalePath, staleAmong, wordsFor } from './stale.ts';

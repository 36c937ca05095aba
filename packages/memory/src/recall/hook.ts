import { readFileSync } from 'node:fs';
import { diskView, unlessUnreadable } from '@memfleet/base/files';
import { recallDirIn, recallKeyOf, type Variables } from '@memfleet/model';
import type { SearchDocument } from '../search/documents.ts';
import { Cache, stampOf } from './cache.ts';
import { cachedDocumentsAt } from './cached-documents.ts';
import { choose, termsOfPrompt } from './choose.ts';
import { type Folder, loadTestFor } from './folders.ts';
import type { Launch, Readable } from './launch.ts';
import { recallOf } from './notes.ts';
import { sessionOf } from './session.ts';

/** What the client tells a UserPromptSubmit hook. */
interface PromptInput {
  prompt: string;
  session_id: string;
  transcript_path?: string;
  cwd: string;
  agent_type?: string;
}

interface HookContext {
  stateDir: string;
  variables: Variables;
  /** The client's command line, where the system shows it. */
  clientArguments: string[] | undefined;
  readableFrom(launch: Launch): Promise<Readable>;
}

/** How long one prompt may spend on reading files that are not cached. */
const READING_MS = 1_000;
/** A change that no watched file shows, such as a new agent, is seen after this long. */
const LAUNCH_KEPT_MS = 3_600_000;
/** The variables that decide where an agent's stores are. */
const DECIDING =
  /^(?:HOME|USERPROFILE|CLAUDE_CONFIG_DIR|CLAUDE_CODE_(?:DISABLE_AUTO_MEMORY|PROJECT_DIR_NAME))$/;

/** The text to add to a prompt. Mostly there is none. */
export async function recallFor(input: PromptInput, context: HookContext): Promise<string> {
  const terms = termsOfPrompt(input.prompt);
  const launch = terms.length > 0 && launchOf(input, context);
  if (!launch) return '';
  const [files, cache] = [diskView(), new Cache(recallDirIn(context.stateDir))];
  const folders = await foldersFor(launch, cache, context);
  const deadline = Date.now() + READING_MS;
  const documents = folders.flatMap(
    ({ dir }) => unlessUnreadable(() => cachedDocumentsAt(files, cache, dir, deadline)) ?? [],
  );

  const session = sessionOf(cache, input.session_id, input.transcript_path ?? '');
  const keyOf = ({ dir, file, entry }: SearchDocument) => recallKeyOf(dir, file ?? entry?.text ?? '');
  const chosen = choose(documents, terms, loadTestFor(files, folders)).filter(
    (one) => !session.has(keyOf(one)),
  );
  const { memories, text } = recallOf(files, chosen, terms);
  session.add(chosen.slice(0, memories.length).map(keyOf));
  return text;
}

/** Undefined where the command line may give the session other stores than the files do. */
function launchOf(input: PromptInput, { variables, clientArguments }: HookContext): Launch | undefined {
  const words = clientArguments?.flatMap(
    (word) => /^(--settings?(?:-sources)?)=(.*)/s.exec(word)?.slice(1) ?? word,
  );
  const after = (flag: string) => words?.findLast((_, at) => words[at - 1] === flag);
  const settings = after('--settings');
  const isInline = settings?.trimStart().startsWith('{');
  if (isInline && /autoMemory|AUTO_MEMORY/.test(settings ?? '')) return undefined;
  if (!['project', 'user'].every((source) => after('--setting-sources')?.includes(source) ?? true))
    return undefined;
  return {
    dir: variables.CLAUDE_PROJECT_DIR ?? input.cwd,
    role: input.agent_type,
    settings: words && !isInline && (settings ?? false),
    variables: Object.fromEntries(Object.entries(variables).filter(([name]) => DECIDING.test(name))),
  };
}

async function foldersFor(
  launch: Launch,
  cache: Cache,
  { readableFrom, variables }: HookContext,
): Promise<Folder[]> {
  const key = JSON.stringify(launch);
  const known = cache.read<Readable & { stamps: string; time: number }>('stores-', key);
  const stampsOf = ({ dependsOn }: Readable) => dependsOn.map(stampOf).join();
  if (known && Date.now() - known.time < LAUNCH_KEPT_MS && known.stamps === stampsOf(known))
    return known.folders;
  const readable = await readableFrom({ ...launch, variables });
  cache.write('stores-', key, { ...readable, stamps: stampsOf(readable), time: Date.now() });
  return readable.folders;
}

/** The client runs this hook with no shell, so it is the parent. Only Linux shows its arguments. */
export const clientArguments = (): string[] | undefined =>
  process.platform === 'linux'
    ? readFileSync(`/proc/${process.ppid}/cmdline`, 'utf8').split('\0')
    : undefined;

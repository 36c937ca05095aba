import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { isRecord, MemfleetError, recordOf, selfAndAncestors, unique } from '@memfleet/base/files';
import { gitRootOf, projectDirOf } from '@memfleet/base/git';
import { toml } from '@memfleet/base/lazy';
import { type Fleet, withFiles } from '@memfleet/model';
import {
  type ClientView,
  type OtherClient,
  type Recording,
  type Scene,
  viewOf,
} from '@memfleet/model/clients';
import { listen } from '../client/listen.ts';
import { type RunningClient, startClient } from '../client/process.ts';
import { decidingFiles } from './deciding-files.ts';
import { ScratchCopy } from './scratch-copy.ts';

export interface ClientProbeOptions {
  /** The client's executable. Its usual name on the PATH by default. */
  program?: string;
  /** The subagent to start: the client's general one by default, and none with `false`. */
  subagent?: string | false;
  /** In seconds. */
  timeout?: number;
}

export interface ClientRecording {
  /** The model of the files as they were copied. */
  view: ClientView;
  texts: ReadonlyMap<string, string>;
  /** All the text of the main thread's first request, without the tool definitions. */
  main: string;
  subagent: { name: string; request: string } | undefined;
}

const PROMPT = 'memfleet-probe-prompt';
const TASK = 'memfleet-probe-task';
const DEFAULT_TIMEOUT = 30;
/** All that a program needs to start. No key or token is among them. */
const SYSTEM_VARIABLES = /^(?:PATH|PATHEXT|SYSTEMROOT|COMSPEC)$/i;

/** Starts the real client on a copy of what decides its instructions, against the recorder. */
export async function recordClient(
  fleet: Fleet,
  client: OtherClient,
  launchDir: string,
  options: ClientProbeOptions,
): Promise<ClientRecording> {
  const { recording, label } = client;
  const view = viewOf(fleet, client, launchDir);
  const name = subagentIn(view, options.subagent);
  const copy = new ScratchCopy(fleet.files);
  const requests: { main?: string; subagent?: string } = {};
  let running: RunningClient | undefined;
  const recorder = await listen(({ url = '' }, body, response) => {
    if (!recording.route.test(url)) return void response.writeHead(404).end('{}');
    const text = textsIn(JSON.parse(body)).join('\n').replaceAll(copy.dir, '');
    const isMain = text.includes(PROMPT);
    // The main thread's second request is never answered, which keeps the client alive while its subagent starts.
    if (isMain && requests.main !== undefined) return;
    if (!isMain && !text.includes(TASK)) return;
    requests[isMain ? 'main' : 'subagent'] = text;
    if (!isMain || !name) return running?.kill();
    const events = recording.eventsOf(recording.spawn(name, TASK));
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.end(
      events.map((data) => `data: ${typeof data === 'string' ? data : JSON.stringify(data)}\n\n`).join(''),
    );
  });
  try {
    assertCanIsolate(fleet, client, launchDir, copy);
    running = startClient({
      ...stage(fleet, recording, view, copy, recorder.url),
      command: options.program ?? recording.program,
      timeoutMs: (options.timeout ?? DEFAULT_TIMEOUT) * 1000,
      advice: {
        missing: `Install ${label}, or give its path with --program.`,
        hangs: `Check that \`${recording.program}\` starts, or raise --timeout.`,
      },
    });
    const output = await running.exited;
    const { main, subagent } = requests;
    if (main === undefined || (name && subagent === undefined)) {
      const lastLines = output.replaceAll(copy.dir, '').split('\n').slice(-5).join(' ');
      throw new MemfleetError(
        `${label} ended before its ${main ? "subagent's" : 'first'} request: ${lastLines}`,
        {
          code: 'probe-failed',
          nextStep: `The probe was made for version ${recording.npm.version}. Check yours with \`${recording.program} --version\`.`,
        },
      );
    }
    return {
      view: viewOf(withFiles(fleet, copy.view), client, launchDir),
      texts: copy.texts,
      main,
      subagent: name && subagent ? { name, request: subagent } : undefined,
    };
  } finally {
    recorder.close();
    copy.remove();
  }
}

function subagentIn(
  { subagents, client }: ClientView,
  wanted: string | false | undefined,
): string | undefined {
  const names = subagents.map(({ name }) => name);
  if (!wanted) return wanted === false ? undefined : names[0];
  if (names.includes(wanted)) return wanted;
  throw new MemfleetError(`${client.label} has no subagent named "${wanted}"`, {
    code: 'unknown-name',
    nextStep: `Choose from ${names.join(', ')}.`,
  });
}

function assertCanIsolate(
  { files }: Fleet,
  { recording, label, signs }: OtherClient,
  launchDir: string,
  copy: ScratchCopy,
): void {
  const refusal = (file: string, nextStep: string) =>
    new MemfleetError(`${label} would read this, and it could let a request out`, {
      code: 'probe-failed',
      file,
      nextStep,
    });
  const policy = recording.policyFiles.find((path) => files.stat(resolve(path)));
  if (policy) throw refusal(policy, "Probe on a machine that has no administrator's settings for it.");
  // Outside git, the client's search upwards does not stop at the top of the copy.
  const aboveCopy = selfAndAncestors(dirname(copy.dir))
    .flatMap((dir) => signs.map((sign) => join(dir, sign)))
    .find(existsSync);
  if (aboveCopy && !gitRootOf(files, launchDir))
    throw refusal(aboveCopy, 'Set TMPDIR to a directory with nothing like it above.');
}

/** Fills the copy, and gives the arguments, directory and whole environment to start the client with. */
function stage(fleet: Fleet, recording: Recording, view: ClientView, copy: ScratchCopy, url: string) {
  const { files } = fleet;
  const { home, variables } = fleet.environment;
  const { launchDir, basis } = view;
  const gitRoot = gitRootOf(files, launchDir);
  if (gitRoot || recording.needsGitRoot) copy.addGitDir(gitRoot ?? resolve('/'));
  for (const path of decidingFiles(fleet, view)) if (!view.configs.includes(path)) copy.add(path);
  for (const path of basis.rootMarkers) if (!copy.has(path)) copy.add(path);

  const scene: Scene = {
    url,
    prompt: PROMPT,
    view,
    home,
    gitRoot,
    mainCheckout: projectDirOf(files, launchDir),
    variables,
    copyOf: copy.pathOf,
    textOfCopy: (path) => copy.texts.get(path),
  };
  const { args, variables: own, configs = {} } = recording.start(scene);
  const kept = new Map(basis.settings.map(({ path, data }) => [path, recording.keep(data, scene)]));
  for (const path of unique([...kept.keys(), ...Object.keys(configs)])) {
    const json = JSON.stringify({ ...kept.get(path), ...configs[path] }, null, 2);
    copy.write(resolve(path), path.endsWith('.toml') ? toml().stringify(JSON.parse(json)) : json);
    // The model must keep reading the original config, since the copy has rewritten paths. The exception is a config
    // that the client also sends as instructions.
    if (!view.loaded.some((file) => file.path === path)) copy.texts.delete(resolve(path));
  }

  const passed = Object.entries(variables).flatMap(([name, value]) => {
    if (value && recording.dirVariables.includes(name)) return [[name, copy.addDir(resolve(value))]];
    return SYSTEM_VARIABLES.test(name) || recording.keptVariables.includes(name) ? [[name, value]] : [];
  });
  const setAll = (names: string[], value: string) => names.map((name) => [name, value]);
  return {
    args,
    cwd: copy.addDir(launchDir),
    variables: Object.fromEntries([
      ...passed,
      ...setAll(['HOME', 'USERPROFILE'], copy.addDir(home)),
      ...setAll(['TMPDIR', 'TEMP', 'TMP'], copy.addDir(resolve('/memfleet-temp'))),
      // A call to any other address ends at the recorder too, which refuses it.
      ...setAll(['HTTP_PROXY', 'HTTPS_PROXY', 'http_proxy', 'https_proxy'], url),
      ...setAll(['NO_PROXY', 'no_proxy'], '127.0.0.1'),
      ...Object.entries(own ?? {}),
    ]),
  };
}

function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  if (Array.isArray(value)) return value.flatMap(textsIn);
  // The model reads the system prompt first, wherever the JSON has it.
  const { tools: _tools, systemInstruction, ...rest } = recordOf(value);
  return isRecord(value) ? textsIn([systemInstruction, ...Object.values(rest)]) : [];
}

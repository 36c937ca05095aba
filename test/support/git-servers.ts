// Real git servers for the tests of sync. Each listens on the loopback address, and ends with its test.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import {
  chownSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { createServer as createHttpServer } from 'node:http';
import { type AddressInfo, createServer, type Server, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { findProgram } from './programs.ts';

const GIT = findProgram('git') as string;
const SSHD = findProgram('sshd', [process.env.PATH, '/usr/sbin'].join(delimiter));
const SSH = findProgram('ssh');
/** It gives sshd a made-up user with a home in the temp dir, so that no real account is logged in to. */
const NSS_WRAPPER = findProgram(
  'libnss_wrapper.so',
  ['x86_64', 'aarch64'].map((arch) => `/usr/lib/${arch}-linux-gnu`).join(delimiter),
);
export const HAS_SSH = Boolean(SSHD && SSH && NSS_WRAPPER);

const NOBODY = 65534;

export interface GitServer {
  /** Makes an empty repository, and gives its URL. */
  create(name: string, ...flags: string[]): string;
  /** Runs git in one of the server's repositories. */
  git(name: string, ...args: string[]): string;
  /** Installs a pre-receive hook. */
  onPush(name: string, script: string): void;
  /** The git config with which a client gets in. */
  login: string;
}

export async function listen(server: Server): Promise<number> {
  const sockets: Socket[] = [];
  server.on('connection', (socket) => sockets.push(socket.on('error', () => {})));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    for (const socket of sockets) socket.destroy();
    server.close();
  });
  return (server.address() as AddressInfo).port;
}

function repositoriesIn(dir: string, base: string, user = {}): Omit<GitServer, 'login'> {
  const run = (...args: string[]) =>
    execFileSync(GIT, args, {
      ...user,
      cwd: dir,
      env: { HOME: dir },
      encoding: 'utf8',
      stdio: 'pipe',
    }).trim();
  return {
    create(name, ...flags) {
      run('init', '--bare', ...flags, name);
      return `${base}/${name}`;
    },
    git: (name, ...args) =>
      run('-C', name, '-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args),
    onPush: (name, script) =>
      writeFileSync(join(dir, name, 'hooks/pre-receive'), `#!/bin/sh\n${script}\n`, { mode: 0o755 }),
  };
}

export const PASSWORD = ['ghp', 'wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx'].join('_');

/** `git http-backend` behind basic authentication. */
export async function httpServer(): Promise<GitServer> {
  const dir = mkdtempSync(join(tmpdir(), 'http-'));
  const server = createHttpServer(async (request, response) => {
    const body = await buffer(request);
    if (request.headers.authorization !== `Basic ${btoa(`me:${PASSWORD}`)}`)
      return response.writeHead(401, { 'WWW-Authenticate': 'Basic realm="git"' }).end();
    const [path, query] = (request.url as string).split('?');
    const { stdout } = spawnSync(GIT, ['http-backend'], {
      input: body,
      env: {
        HOME: dir,
        PATH: process.env.PATH,
        GIT_PROJECT_ROOT: dir,
        GIT_HTTP_EXPORT_ALL: '1',
        GIT_PROTOCOL: request.headers['git-protocol'] as string | undefined,
        REMOTE_USER: 'me',
        REQUEST_METHOD: request.method,
        PATH_INFO: path,
        QUERY_STRING: query,
        CONTENT_TYPE: request.headers['content-type'],
        HTTP_CONTENT_ENCODING: request.headers['content-encoding'],
      },
    });
    const end = stdout.indexOf('\r\n\r\n');
    const lines = stdout.toString('latin1', 0, end).split('\r\n');
    const { Status = '200', ...headers } = Object.fromEntries(lines.map((line) => line.split(': ')));
    return response.writeHead(Number.parseInt(Status, 10), headers).end(stdout.subarray(end + 4));
  });
  return {
    ...repositoriesIn(dir, `http://127.0.0.1:${await listen(server)}`),
    login: `[credential]\nhelper = "!f() { echo username=me; echo password=${PASSWORD}; }; f"\n`,
  };
}

const BANNER = ['*****', 'Authorised use only.', 'Sessions are logged.', 'Ask the help desk.', '*****'];

/** OpenSSH, never as root, with a banner. The client's config knows it as `127.0.0.1`, and by the alias `work`. */
export async function sshServer(): Promise<GitServer> {
  // The tests' own temp dir is closed to other users.
  const dir = realpathSync(mkdtempSync('/tmp/memfleet-ssh-'));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  const user = {
    uid: process.getuid?.() || NOBODY,
    gid: process.getuid?.() ? (process.getgid?.() ?? 0) : NOBODY,
  };
  const env = {
    LD_PRELOAD: NSS_WRAPPER,
    NSS_WRAPPER_PASSWD: join(dir, 'passwd'),
    NSS_WRAPPER_GROUP: join(dir, 'group'),
  };
  const port = await listen(
    createServer({ pauseOnConnect: true }, (socket) => {
      const stdio = [socket, socket, 'ignore' as const];
      spawn(SSHD as string, ['-i', '-e', '-f', join(dir, 'sshd_config')], { ...user, env, stdio });
      socket.destroy();
    }),
  );
  for (const key of ['host_key', 'user_key'])
    execFileSync('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-f', join(dir, key)]);
  const client = (...lines: string[]) => [
    'Host work',
    'HostName 127.0.0.1',
    'Host *',
    `Port ${port}`,
    'User git',
    'BatchMode yes',
    'IdentitiesOnly yes',
    'IdentityAgent none',
    `UserKnownHostsFile ${dir}/known_hosts`,
    ...lines,
  ];
  const files = {
    passwd: [`git:*NP*:${user.uid}:${user.gid}::${dir}:/bin/sh`],
    group: [`git:x:${user.gid}:`],
    banner: BANNER,
    known_hosts: [`[127.0.0.1]:${port} ${readFileSync(join(dir, 'host_key.pub'))}`],
    sshd_config: [
      `HostKey ${dir}/host_key`,
      `AuthorizedKeysFile ${dir}/user_key.pub`,
      `Banner ${dir}/banner`,
      `SetEnv PATH=${dirname(GIT)}:/usr/bin:/bin`,
      'AcceptEnv GIT_PROTOCOL',
      'AuthenticationMethods publickey',
      'StrictModes no',
      'UsePAM no',
    ],
    with_key: client(`IdentityFile ${dir}/user_key`),
    without_key: client('IdentityFile none'),
  };
  for (const [name, lines] of Object.entries(files)) writeFileSync(join(dir, name), `${lines.join('\n')}\n`);
  for (const name of ['.', ...readdirSync(dir)]) chownSync(join(dir, name), user.uid, user.gid);
  return {
    ...repositoriesIn(dir, `ssh://127.0.0.1${dir}`, user),
    login: `[core]\nsshCommand = ${SSH} -F ${dir}/with_key\n`,
  };
}

import {
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { type FileView, readText, unlessUnreadable } from '@memfleet/base/files';
import { isProse } from './deciding-files.ts';

/** The frontmatter fields that are safe to copy. Others can name a hook, an MCP server or a URL. */
const INERT_FIELD =
  /^(?:name|description|applyTo|paths|excludeAgent|mode|disable|tools|permission|argument-hint|disable-model-invocation|include-custom-instructions):/;
const FRONTMATTER = /^(\uFEFF?\s*---)[^\r\n]*(\r?\n)([\s\S]*?)(?=(?<=\n)---[ \t]*(?:\r?\n|$)|$)/;

/** Drops the other fields, and any text after the opening dashes: with `---js`, one parser runs the frontmatter as code. */
const withInertFields = (text: string) =>
  text.replace(FRONTMATTER, (_, dashes: string, ending: string, yaml: string) => {
    const fields = yaml.split(/(?<=[\r\n\u0085\u2028\u2029])(?=[^\s-]|-\S)/);
    return dashes + ending + fields.filter((field) => INERT_FIELD.test(field)).join('');
  });

/** Files at their own absolute paths below a temp dir, so that relative links and imports lead where they did. */
export class ScratchCopy {
  readonly dir = realpathSync(mkdtempSync(join(tmpdir(), 'memfleet-probe-')));
  /** The text of each copy, by the original's path. */
  readonly texts = new Map<string, string>();
  readonly #files: FileView;

  constructor(files: FileView) {
    this.#files = files;
  }

  readonly pathOf = (path: string): string => join(this.dir, resolve(path).replace(/^(\w):/, '$1'));

  /** Makes the directory in the copy, with any links on the way to it. Gives its real path in the copy. */
  addDir(dir: string): string {
    const real = this.pathOf(this.#files.realPath(dir));
    mkdirSync(real, { recursive: true });
    if (dirname(dir) !== dir) this.#link(join(this.addDir(dirname(dir)), basename(dir)), real, 'junction');
    return real;
  }

  /** Only prose is copied. Any other file could be a program, a config or a credential, so a line stands in for it. */
  add(path: string): void {
    const files = this.#files;
    const kind = unlessUnreadable(() => files.stat(path))?.kind;
    if (kind === 'dir') this.addDir(path);
    if (kind !== 'file' || this.texts.has(path)) return;
    const real = files.realPath(path);
    if (!isProse(path) || !isProse(real)) {
      this.write(path, `Stand-in number ${this.texts.size} for a file that is not prose\n`);
      return;
    }
    const text = unlessUnreadable(() => readText(files, path));
    if (text === undefined) return;
    this.write(real, withInertFields(text));
    this.#link(join(this.addDir(dirname(path)), basename(path)), this.pathOf(real), 'file');
    this.texts.set(path, withInertFields(text));
  }

  write(path: string, text: string): void {
    writeFileSync(join(this.addDir(dirname(path)), basename(path)), text);
    this.texts.set(path, text);
  }

  addGitDir(root: string): void {
    const gitDir = join(this.addDir(root), '.git');
    for (const name of ['objects', 'refs']) mkdirSync(join(gitDir, name), { recursive: true });
    writeFileSync(join(gitDir, 'HEAD'), 'ref: refs/heads/main\n');
  }

  has(path: string): boolean {
    return existsSync(this.pathOf(path));
  }

  /** The user's files, with the copies' texts. */
  get view(): FileView {
    const bytes = new Map([...this.texts].map(([path, text]) => [path, Buffer.from(text)]));
    const files = this.#files;
    return {
      ...files,
      read: (path) => bytes.get(path) ?? bytes.get(files.realPath(path)) ?? files.read(path),
    };
  }

  remove(): void {
    rmSync(this.dir, { recursive: true, force: true, maxRetries: 5 });
  }

  #link(path: string, target: string, type: 'file' | 'junction'): void {
    if (!lstatSync(path, { throwIfNoEntry: false })) symlinkSync(target, path, type);
  }
}

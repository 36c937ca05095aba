import { lineAt, MemfleetError, recordOf, unique, withoutBom } from '@memfleet/base/files';
import { jsonc, jsYaml, toml } from '@memfleet/base/lazy';
import type { ClientConfig } from './view.ts';
import type { Walk } from './walk.ts';

type Parser = (text: string, file: string) => unknown;

const invalid = (cause: string, file: string, line: number) =>
  new MemfleetError(cause, { code: 'invalid-settings', file, line });

export const parseToml: Parser = (text, file) => {
  try {
    return toml().parse(text, { integersAsBigInt: 'asNeeded' });
  } catch (error) {
    if (!(error instanceof toml().TomlError)) throw error;
    const cause = error.message.replace(/^Invalid TOML document: |\n[\s\S]*/g, '');
    throw invalid(`not valid TOML: ${cause}`, file, error.line);
  }
};

/** JSON with comments. */
export const jsonParser =
  (options: { allowTrailingComma: boolean }): Parser =>
  (text, file) => {
    const errors: Parameters<ReturnType<typeof jsonc>['parse']>[1] = [];
    const data = jsonc().parse(text, errors, { ...options, allowEmptyContent: true });
    const [first] = errors;
    if (!first) return data;
    const cause = jsonc()
      .printParseErrorCode(first.error)
      .replace(/\B[A-Z]/g, ' $&');
    throw invalid(`not valid JSON: ${cause.toLowerCase()}`, file, lineAt(text, first.offset));
  };

export const parseYaml: Parser = (text, file) => {
  try {
    return jsYaml().load(text, { schema: jsYaml().CORE_SCHEMA });
  } catch (error) {
    const { reason, mark } = recordOf(error);
    throw invalid(`not valid YAML: ${reason}`, file, Number(recordOf(mark).line ?? 0) + 1);
  }
};

/** Parses the configs that exist. Any that cannot be read or parsed is added to the view's `problems`. */
export function readConfigs(walk: Walk, paths: string[], parse: Parser): ClientConfig[] {
  const configs = unique(paths).flatMap((path) => {
    const text = walk.read(path);
    if (text === undefined) return [];
    walk.view.configs.push(path);
    return walk.tryTo(() => ({ path, data: recordOf(parse(withoutBom(text), path)) })) ?? [];
  });
  walk.view.basis.settings.push(...configs);
  return configs;
}

export const valueAt = (data: unknown, ...key: string[]): unknown =>
  key.reduce((table, name) => recordOf(table)[name], data);

/** The value in the last config that has one. */
export const settingOf = (configs: ClientConfig[], ...key: string[]): unknown =>
  configs.map(({ data }) => valueAt(data, ...key)).findLast((value) => value !== undefined);

export interface Secret {
  /** Such as `GITHUB_TOKEN`. */
  kind: string;
  value: string;
}

/** Uses secretlint's recommended rules, less the one that lets a comment in the text switch them off. */
export async function findSecrets(text: string): Promise<Secret[]> {
  const [{ lintSource }, preset] = await Promise.all([
    import('@secretlint/core'),
    import('@secretlint/secretlint-rule-preset-recommend'),
  ]);
  const rules = preset.rules
    .filter(({ meta }) => !meta.id.endsWith('-filter-comments'))
    .map((rule) => ({
      id: rule.meta.id,
      rule,
      options: rule.meta.id.endsWith('-aws') ? { enableIDScanRule: true } : {},
    }));
  const { messages } = await lintSource({
    source: { content: text, filePath: 'text.md', contentType: 'text' },
    options: { config: { rules } },
  });
  return messages.map(({ messageId, range, data = {} }) => {
    // The AWS rule's range stops short of the key's end, so the value that a rule reports comes first.
    const reported = Object.entries(data).find(
      ([name, value]) => /^[A-Z]+$/.test(name) && typeof value === 'string' && text.includes(value),
    );
    return { kind: messageId, value: (reported?.[1] as string | undefined) ?? text.slice(...range) };
  });
}

/** Stars take a secret's place char for char, so sizes and cuts stay where they were. */
export async function maskSecrets(text: string): Promise<string> {
  const secrets = await findSecrets(text);
  const longestFirst = secrets.map(({ value }) => value).sort((a, b) => b.length - a.length);
  return longestFirst.reduce(
    (masked, value) => masked.replaceAll(value, value.replace(/[^\r\n]/g, '*')),
    text,
  );
}

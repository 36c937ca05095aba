import { type FileView, recordOf, scalarText, textsOf } from '@memfleet/base/files';
import { scanRecords } from './records.ts';

/** What one thread was given, and what it called. */
export interface ToolUse {
  /** Undefined for a transcript that does not record these. */
  given: { systemPrompt: string; toolChars: Map<string, number> } | undefined;
  called: Set<string>;
  /** For each of the `texts` given to `toolUseIn`, the tools that were called with an input that contains it. */
  calledOn: Map<string, Set<string>>;
}

/** Reads the transcript once. */
export function toolUseIn(files: FileView, transcript: string, texts: string[]): ToolUse {
  const calledOn = new Map(texts.map((text) => [text, new Set<string>()]));
  const use: ToolUse = { given: undefined, called: new Set(), calledOn };
  const toolChars = new Map<string, number>();
  for (const { attachment, message } of scanRecords(files, transcript, {
    containing: ['tool_use"', 'prompt_snapshot', 'deferred_tools_delta'],
    needsText: (line) => !line().includes('tool_use"'),
  })) {
    const { type, addedNames, tools, systemPrompt } = recordOf(attachment);
    // A deferred tool costs only its name, on a line of its own.
    if (type === 'deferred_tools_delta')
      for (const name of textsOf(addedNames)) toolChars.set(name, name.length + 1);
    if (type === 'prompt_snapshot' && Array.isArray(tools)) {
      use.given = { systemPrompt: textsOf(systemPrompt).join('\n'), toolChars };
      for (const { name, schema = {} } of tools.map(recordOf))
        if (!toolChars.has(scalarText(name))) toolChars.set(scalarText(name), JSON.stringify(schema).length);
    }
    for (const { type, name, input = {} } of [recordOf(message).content].flat().map(recordOf)) {
      if (type !== 'tool_use') continue;
      use.called.add(scalarText(name));
      const json = JSON.stringify(input);
      for (const [text, names] of calledOn) if (json.includes(text)) names.add(scalarText(name));
    }
  }
  return use;
}

import { uniqueBy } from '@memfleet/base/files';
import type { StyledText } from '@memfleet/views/text';
import { bold, cyan, dim, type Line, plainText, sections, spansOf } from '@memfleet/views/text';
import { Box, Text } from 'ink';
import { useState } from 'react';
import stringWidth from 'string-width';
import { useFrame } from './frame-context.ts';
import { type Binding, bind, useBindings } from './keys.tsx';
import { type Row, type ScreenLayout, useLayout } from './layout.tsx';

interface ScreenProps {
  rows: Row[];
  /** These come before the keys that every screen has, and can take their place. */
  keys: (Binding | false | undefined)[];
  /** Shown in the rule above the keys. */
  status?: Line;
  /** Characters are text here, not commands. */
  isTyping?: boolean;
}

const SMALLEST = { width: 50, height: 8 };

/** The frame around every step: where you are, the body, and the keys. */
export function Screen(props: ScreenProps) {
  const { quit, help, back, titles, position } = useFrame();
  const layout = useLayout();
  const [showsHelp, setShowsHelp] = useState(false);
  const isTooSmall = layout.width < SMALLEST.width || layout.height < SMALLEST.height;

  const common = props.isTyping
    ? []
    : [
        back && bind('Esc', 'back', back),
        bind('?', 'help', () => setShowsHelp(true)),
        bind('q', 'quit', quit),
      ];
  const anyKey: Binding = {
    keys: () => true,
    hint: ['Any key', 'closes this'],
    run: () => setShowsHelp(false),
  };
  const own = showsHelp
    ? [anyKey]
    : [...props.keys, ...common].filter((binding) => typeof binding === 'object');
  useBindings([
    { keys: ['ctrl-c'], takesPaste: true, run: quit },
    ...(isTooSmall
      ? [{ keys: ['q'], run: quit }]
      : own.map((binding) => ({ takesPaste: props.isTyping, ...binding }))),
  ]);

  const body = showsHelp ? layout.wrap(...sections(help.map((paragraph) => [paragraph]))) : props.rows;
  const hints = uniqueBy(
    own.flatMap(({ hint }) => (hint ? [hint] : [])),
    ([key]) => key,
  );
  const rows = isTooSmall
    ? padded(layout.wrap('Make the window larger, or press q to quit.'), layout.height + layout.keyRows)
    : [
        stepBar(layout, titles, position),
        rule(layout),
        ...padded(body, layout.height),
        rule(layout, showsHelp ? undefined : props.status),
        ...padded(hintRows(layout, hints), layout.keyRows),
      ];
  return (
    <Box flexDirection="column" width={layout.width}>
      {rows.map((row, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a row is its place on the screen
        <Text key={index}>{row || ' '}</Text>
      ))}
    </Box>
  );
}

const padded = (rows: Row[], height: number) =>
  Array.from({ length: Math.max(1, height) }, (_, index) => rows[index] ?? '');

function stepBar({ width, cut }: ScreenLayout, titles: string[], position: number): Row {
  if (width < 76 && titles.length > 1)
    return cut([
      bold('memfleet'),
      `  Step ${position + 1} of ${titles.length}: `,
      cyan(titles[position] ?? ''),
    ]);
  return cut([
    bold('memfleet '),
    ...titles.map((title, index) => (index === position ? cyan(`[${title}]`) : dim(` ${title} `))),
  ]);
}

function rule({ width, cut }: ScreenLayout, status?: Line): Row {
  if (!status) return cut(dim('─'.repeat(width)));
  return cut([
    dim('─ '),
    ...spansOf(status),
    dim(` ${'─'.repeat(Math.max(0, width - 3 - stringWidth(plainText(status))))}`),
  ]);
}

/** Wraps the hints so that a key and its effect stay on one row. */
function hintRows({ width, cut }: ScreenLayout, hints: [string, string][]): Row[] {
  const rows: StyledText[][] = [];
  let used = width;
  for (const [key, effect] of hints) {
    const length = stringWidth(`${key} ${effect}`);
    if (used + length > width) {
      rows.push([]);
      used = 0;
    }
    rows.at(-1)?.push(cyan(key), ` ${effect}${used + length + 2 <= width ? '  ' : ''}`);
    used += length + 2;
  }
  return rows.map(cut);
}

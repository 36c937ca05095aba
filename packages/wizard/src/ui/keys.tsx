import { printable } from '@memfleet/views/text';
import { type Key, useInput } from 'ink';
import {
  createContext,
  type ReactNode,
  useCallback,
  useContext,
  useLayoutEffect,
  useRef,
  useState,
} from 'react';

interface Press {
  /** A character, or a name such as `enter`. */
  key: string;
  /** It came in a run of text, so nobody pressed it. Only a binding that `takesPaste` gets it. */
  isPasted: boolean;
}

/** What the footer shows and what a key does come from one list, so they cannot differ. */
export interface Binding {
  keys: readonly string[] | ((key: string) => boolean);
  /** The key and its effect, for the footer. */
  hint?: [string, string];
  takesPaste?: boolean;
  run(press: Press): void;
}

export const bind = (key: string, effect: string, run: Binding['run']): Binding => ({
  keys: [key.length > 1 ? key.toLowerCase() : key],
  hint: [key, effect],
  run,
});

export const isCharacter = (key: string): boolean => [...key].length === 1 && printable(key) === key;

const NAMED: Partial<Record<keyof Key, string>> = {
  upArrow: 'up',
  downArrow: 'down',
  leftArrow: 'left',
  rightArrow: 'right',
  pageUp: 'pgup',
  pageDown: 'pgdn',
  home: 'home',
  end: 'end',
  return: 'enter',
  escape: 'esc',
  tab: 'tab',
  backspace: 'backspace',
  delete: 'backspace',
};
const CONTROLS: Record<string, string> = {
  '\r': 'enter',
  '\n': 'enter',
  '\t': 'tab',
  ' ': 'space',
  '\u007f': 'backspace',
  '\u0003': 'ctrl-c',
};
const LONGEST_TYPED_RUN = 3;

/** Keys that arrive together reach Ink's handler as one string. */
function pressesOf(input: string, flags: Key): Press[] {
  const named = Object.entries(NAMED).find(([flag]) => flags[flag as keyof Key])?.[1];
  if (named || flags.ctrl || flags.meta)
    return [{ key: named ?? `${flags.ctrl ? 'ctrl' : 'alt'}-${input}`, isPasted: false }];
  // A key that is held down repeats faster than a slow terminal is read.
  const isPasted = input.trim().length > LONGEST_TYPED_RUN && new Set(input).size > 1;
  return [...input].map((char) => ({ key: CONTROLS[char] ?? char, isPasted }));
}

const BindingsContext = createContext<{ current: Binding[] }>({ current: [] });

export function useBindings(bindings: Binding[]): void {
  const active = useContext(BindingsContext);
  useLayoutEffect(() => {
    active.current = bindings;
  });
}

/** Delivers one key for each render, so that each key acts on the screen that the previous one produced. */
export function Keyboard({ children }: { children: ReactNode }) {
  const active = useRef<Binding[]>([]);
  const queue = useRef({ presses: [] as Press[], isWaiting: false }).current;
  const [handled, setHandled] = useState(0);

  const handleNext = useCallback(() => {
    const press = queue.isWaiting ? undefined : queue.presses.shift();
    if (!press) return;
    queue.isWaiting = true;
    const binding = active.current.find(({ keys }) =>
      typeof keys === 'function' ? keys(press.key) : keys.includes(press.key),
    );
    if (!press.isPasted || binding?.takesPaste) binding?.run(press);
    setHandled((count) => count + 1);
  }, [queue]);

  useLayoutEffect(() => {
    queue.isWaiting = false;
    if (handled > 0) setImmediate(handleNext);
  }, [handled, queue, handleNext]);

  useInput(
    useCallback(
      (input: string, flags: Key) => {
        for (const press of pressesOf(input, flags)) queue.presses.push(press);
        handleNext();
      },
      [queue, handleNext],
    ),
  );
  return <BindingsContext value={active}>{children}</BindingsContext>;
}

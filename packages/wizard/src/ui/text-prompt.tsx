import { type Failure, failureView } from '@memfleet/views/failure';
import { bold, cyan } from '@memfleet/views/text';
import { useState } from 'react';
import { type Binding, bind, isCharacter } from './keys.tsx';
import { useLayout } from './layout.tsx';
import { Screen } from './screen.tsx';

/** The keys that edit a line of text. */
export function typingKeys(text: string, setText: (text: string) => void): Binding[] {
  return [
    { keys: isCharacter, run: ({ key }) => setText(text + key) },
    { keys: ['space'], run: () => setText(`${text} `) },
    { keys: ['backspace'], run: () => setText([...text].slice(0, -1).join('')) },
    { keys: ['ctrl-u'], hint: ['Ctrl-U', 'clear'], run: () => setText('') },
  ];
}

interface TextPromptProps {
  question: string;
  initial?: string;
  /** Rejects with the reason if the answer will not do. */
  onAnswer(text: string): Promise<void>;
  onCancel(): void;
}

export function TextPrompt({ question, initial = '', onAnswer, onCancel }: TextPromptProps) {
  const { wrap } = useLayout();
  const [text, setText] = useState(initial);
  const [refusal, setRefusal] = useState<Failure>();
  const submit = () => (text.trim() ? onAnswer(text.trim()).catch(setRefusal) : onCancel());
  return (
    <Screen
      isTyping
      rows={wrap(bold(question), '', [cyan('› '), text, '█'], '', ...(refusal ? failureView(refusal) : []))}
      keys={[...typingKeys(text, setText), bind('Enter', 'done', submit), bind('Esc', 'cancel', onCancel)]}
    />
  );
}

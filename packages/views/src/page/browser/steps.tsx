import { useState } from 'preact/hooks';
import type { Step } from '../data.ts';
import { useMore } from './more.tsx';
import { Words } from './words.tsx';

function Command({ command }: { command: string }) {
  const [outcome, setOutcome] = useState('');
  // A page in a preview or a frame may have no clipboard.
  const copy = async () => navigator.clipboard.writeText(command);
  const onClick = () =>
    copy().then(
      () => setOutcome('Copied.'),
      () => setOutcome('Select it to copy it.'),
    );
  return (
    <span class="command">
      <code>{command}</code>
      <button type="button" aria-label={`Copy ${command}`} onClick={onClick}>
        Copy
      </button>
      <small role="status">{outcome}</small>
    </span>
  );
}

export function Steps({ steps, title }: { steps: Step[]; title?: string }) {
  const more = useMore(steps.length);
  return (
    <>
      {title && <h3>{title}</h3>}
      <ol class="steps" aria-label={title}>
        {[...steps.entries()].map(([index, { action, figure, subject, why }]) => (
          <li key={index} class={more.classOf(index)}>
            <p class="head">
              {'command' in action ? <Command {...action} /> : <em>{action.instead}</em>} <b>{figure}</b>
            </p>
            <p>
              {subject && <b>{subject}. </b>}
              <Words of={why} />
            </p>
          </li>
        ))}
      </ol>
      {more.button}
    </>
  );
}

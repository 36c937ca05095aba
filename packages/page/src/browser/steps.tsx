import { useState } from 'preact/hooks';
import type { Step } from '../data.ts';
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
    <p class="command">
      <code>{command}</code>
      <button type="button" aria-label={`Copy ${command}`} onClick={onClick}>
        Copy
      </button>
      <small role="status">{outcome}</small>
    </p>
  );
}

export function Steps({ steps, title }: { steps: Step[]; title?: string }) {
  return (
    <>
      {title && <h3>{title}</h3>}
      <ol class="steps" aria-label={title}>
        {[...steps.entries()].map(([index, step]) => (
          <li key={index}>
            <p class="head">
              <b>{step.title}</b> <span>{step.figure}</span>
            </p>
            <p>
              <Words of={step.why} />
            </p>
            {step.command && <Command command={step.command} />}
          </li>
        ))}
      </ol>
    </>
  );
}

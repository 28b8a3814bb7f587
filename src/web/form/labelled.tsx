import type { ComponentChildren, VNode } from 'preact';
import { useId } from 'preact/hooks';
import type { Diagnostic } from '../../diagnostics/diagnostic.js';

/** The attributes that tie a control to its label, notes and errors. */
export interface Control {
  readonly id: string;
  readonly 'aria-describedby': string;
  readonly 'aria-invalid': boolean;
}

interface Props {
  label: string;
  optional?: boolean;
  note?: ComponentChildren;
  faults?: readonly Diagnostic[];
  children: (control: Control) => VNode;
}

export function Labelled({ label, optional, note, faults = [], children }: Props): VNode {
  const id = useId();
  return (
    <div class="field">
      <div class="field-label">
        <label for={id}>{label}</label>
        {optional && <small class="muted">optional</small>}
      </div>
      {children({ id, 'aria-describedby': `${id}-notes`, 'aria-invalid': faults.length > 0 })}
      <div id={`${id}-notes`} class="field-notes">
        <Faults faults={faults} />
        {note}
      </div>
    </div>
  );
}

export function Faults({ faults }: { faults: readonly Diagnostic[] }): VNode {
  return (
    <>
      {faults.map(({ message, hint }) => (
        <p class="field-error" role="alert">
          {message.replace(/^input \S+ /, 'This ')}
          {/* The form itself shows what the flag or the command would. */}
          <span class="muted">{hint?.replace(/^Choose one with --id\. | "fleetwright app show".*/, '')}</span>
        </p>
      ))}
    </>
  );
}

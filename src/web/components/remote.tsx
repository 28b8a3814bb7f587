import type { ComponentChildren, VNode } from 'preact';
import { type Remote, refresh } from '../client.js';
import { Diagnostics } from './diagnostics.js';

interface Props<Data> {
  remote: Remote<Data>;
  /** What the wait is for. */
  waiting?: string;
  children: (data: Data) => ComponentChildren;
}

/** Shows a call's data, or that it is on its way, or why it failed. */
export function Loaded<Data>({ remote: { data, failure }, waiting = 'Loading', children }: Props<Data>): VNode {
  if (data) return <>{children(data)}</>;
  if (!failure) return <Waiting text={waiting} />;
  return (
    <div class="failure" role="alert">
      <h2>This view could not be made</h2>
      <Diagnostics diagnostics={failure.diagnostics} />
      <button type="button" class="button" onClick={refresh}>
        Try again
      </button>
    </div>
  );
}

function Waiting({ text }: { text: string }): VNode {
  return (
    <div class="waiting muted" role="status">
      <span class="spinner" />
      {text}…
    </div>
  );
}

import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { AppDiagnostic, InputType } from '../../apps/model.js';
import { isMap } from '../../base/data.js';
import type { AppEdit } from '../../server/api.js';
import { Diagnostics } from '../components/diagnostics.js';
import { Fields } from './fields.js';
import { useReview } from './review.js';

interface Props {
  /** Its `values` are those that the form starts with. */
  edit: AppEdit;
  input: InputType;
  networks: readonly string[];
  onWritten: (id: string) => void;
  /** Sections that come before the app's inputs. */
  children?: ComponentChildren;
}

/** A form made from an app's input schema. The app itself judges the values, when the preview is asked for. */
export function EditForm({ edit, input, networks, onWritten, children }: Props): VNode {
  const [values, setValues] = useState<unknown>(edit.values);
  const review = useReview(onWritten);
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => form.current?.querySelector<HTMLElement>('[aria-invalid=true]')?.focus(), [review.faults]);

  const hasField = ({ field }: AppDiagnostic): boolean =>
    Boolean(input.fields?.some(({ name }) => name === field?.[0]));
  const submit = (event: Event): void => {
    event.preventDefault();
    if (!review.busy) review.start({ ...edit, values: isMap(values) ? values : {} });
  };
  return (
    <div class="stack">
      <form class="card form" ref={form} onSubmit={submit}>
        {children}
        <section class="panel">
          <h2>Settings</h2>
          {!input.fields?.length && <p class="muted">This app takes no inputs.</p>}
          <Fields
            type={input}
            path={[]}
            value={values}
            onChange={setValues}
            networks={networks}
            faults={review.faults}
          />
        </section>
        <Diagnostics diagnostics={review.faults.filter((fault) => !hasField(fault))} />
        <footer>
          <span class="muted">You see the diff before anything is written.</span>
          <button type="submit" class="button primary" aria-busy={review.busy}>
            {review.busy && <span class="spinner" />}
            Preview {edit.action}
          </button>
        </footer>
      </form>
      {review.dialog}
    </div>
  );
}

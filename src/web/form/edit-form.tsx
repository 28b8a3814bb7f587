import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { AppDiagnostic, InputType } from '../../apps/model.js';
import { type DataPath, formatPath, isMap, valueAt } from '../../base/data.js';
import type { AppEdit } from '../../server/api.js';
import { Banner } from '../components/banner.js';
import { Diagnostics } from '../components/diagnostics.js';
import { Fields } from './fields.js';
import { isSame, rebase } from './rebase.js';
import { useReview } from './review.js';

interface Props {
  /** Its `values` are those in the instance's file. The form follows them, and keeps the user's edits over them. */
  edit: AppEdit;
  input: InputType;
  networks: readonly string[];
  onStart?: () => void;
  onWritten: (id: string) => void;
  /** Sections that come before the app's inputs. They show the faults in the instance's name. */
  children?: (nameFaults: readonly AppDiagnostic[]) => ComponentChildren;
}

/** A form made from an app's input schema. The app itself judges the values, when the preview is asked for. */
export function EditForm({ edit, input, networks, onStart, onWritten, children }: Props): VNode {
  const stored = edit.values;
  const [values, setValues] = useState<unknown>(stored);
  const base = useRef<unknown>(stored);
  // Set while the user has edits from before the file last changed.
  const [conflicts, setConflicts] = useState<readonly DataPath[]>();
  useLayoutEffect(() => {
    const rebased = rebase(base.current, values, stored);
    base.current = stored;
    setValues(rebased.values);
    setConflicts(isSame(rebased.values, stored) ? undefined : rebased.conflicts);
  }, [JSON.stringify(stored)]);

  const review = useReview((id) => {
    base.current = values;
    setConflicts(undefined);
    onWritten(id);
  });
  const form = useRef<HTMLFormElement>(null);
  useLayoutEffect(() => {
    const first = form.current?.querySelector('.field-error, .notices');
    const field = first?.closest('.field');
    field?.querySelector<HTMLElement>('[aria-invalid=true]')?.focus({ preventScroll: true });
    (field ?? first)?.scrollIntoView({ block: 'center' });
  }, [review.faults]);

  const hasField = ({ field }: AppDiagnostic): boolean =>
    Boolean(input.fields?.some(({ name }) => name === field?.[0]));
  const isAboutName = ({ code }: AppDiagnostic): boolean =>
    children !== undefined && (code === 'invalid-name' || code === 'duplicate-name');
  const submit = (event: Event): void => {
    event.preventDefault();
    if (review.busy) return;
    onStart?.();
    review.start({ ...edit, values: isMap(values) ? values : {} });
  };
  const discard = (): void => {
    setValues(stored);
    setConflicts(undefined);
  };
  return (
    <div class="stack">
      {conflicts && (
        <Banner tone="warning">
          <p>The instance's file has changed on disk. Your edits are kept, and the other fields follow the file.</p>
          {conflicts.map((path) => (
            <p>
              The file now has{' '}
              <code>{`${formatPath(path)}: ${JSON.stringify(valueAt(stored, path)) ?? 'nothing'}`}</code>, which your
              edit would replace.
            </p>
          ))}
          <button type="button" class="button" onClick={discard}>
            Discard my edits
          </button>
        </Banner>
      )}
      <form class="card form" ref={form} onSubmit={submit}>
        {children?.(review.faults.filter(isAboutName))}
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
        <Diagnostics diagnostics={review.faults.filter((fault) => !hasField(fault) && !isAboutName(fault))} />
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

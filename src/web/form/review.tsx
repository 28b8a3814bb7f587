import type { VNode } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { AppDiagnostic } from '../../apps/model.js';
import { hasErrors } from '../../diagnostics/diagnostic.js';
import type { AppEdit, EditPreview } from '../../server/api.js';
import { call, refresh } from '../client.js';
import { Changes } from '../components/changes.js';
import { Lines } from '../components/lines.js';

export interface Review {
  /** Asks for the edit's preview, and opens it if the edit is sound. */
  start(edit: AppEdit): Promise<void>;
  readonly busy: boolean;
  readonly faults: readonly AppDiagnostic[];
  readonly dialog?: VNode;
}

const VERBS = { install: 'Install', update: 'Update', remove: 'Remove' };

/** Takes an edit through its preview to the files. */
export function useReview(onWritten: (id: string) => void): Review {
  const [busy, setBusy] = useState(false);
  const [faults, setFaults] = useState<readonly AppDiagnostic[]>([]);
  const [open, setOpen] = useState<{ edit: AppEdit; preview: EditPreview }>();

  async function post<Data>(path: string, body: object): Promise<Data | undefined> {
    setBusy(true);
    const { data, failure } = await call<Data>(path, body);
    setBusy(false);
    setFaults(failure?.diagnostics ?? []);
    return data;
  }

  async function start(edit: AppEdit): Promise<void> {
    const preview = await post<EditPreview>('/apps/preview', edit);
    setOpen(preview && { edit, preview });
  }

  async function write({ ticket, id }: EditPreview): Promise<void> {
    const written = await post('/apps/write', { ticket });
    setOpen(undefined);
    if (!written) return;
    refresh();
    onWritten(id);
  }

  const dialog = open && (
    <ReviewDialog {...open} busy={busy} onConfirm={() => write(open.preview)} onClose={() => setOpen(undefined)} />
  );
  return { start, busy, faults, dialog };
}

interface DialogProps {
  edit: AppEdit;
  preview: EditPreview;
  busy: boolean;
  onConfirm: () => void;
  onClose: () => void;
}

function ReviewDialog({ edit, preview, busy, onConfirm, onClose }: DialogProps): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const title = useId();
  const body = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    dialog.current?.showModal();
    // The browser would go to the first link, which may lie below the dangers.
    body.current?.focus();
    body.current?.scrollTo(0, 0);
  }, []);
  const verb = VERBS[edit.action];
  const { files, keyFiles, changes } = preview;
  const isBlind = changes.summary.incomplete.length > 0 || hasErrors(changes.diagnostics);
  const [accepted, setAccepted] = useState(false);
  const idle = (
    <p class="muted">
      {files.length > 0
        ? 'The objects that Flux applies stay the same. A secret that has a new reference changes with the next "fleetwright secrets sync".'
        : 'The file has these values already, so there is nothing to write.'}
    </p>
  );
  const written = files.length > 0 && (
    <section>
      <h2>Files</h2>
      {[...files, ...keyFiles].map(({ path, action, lines }) => (
        <Lines lines={lines} open>
          <span class={`badge ${action}`}>{action}</span>
          <code class="strong">{path}</code>
        </Lines>
      ))}
    </section>
  );
  return (
    <dialog ref={dialog} aria-labelledby={title} onClose={onClose}>
      <header>
        <h2 id={title}>
          {verb} {preview.id} {edit.action === 'remove' ? 'from' : 'on'} {edit.cluster}
        </h2>
      </header>
      <div class="dialog-body" ref={body} tabIndex={-1}>
        <Changes view={changes} idle={idle} files={written} />
      </div>
      <footer>
        {isBlind ? (
          <label class="toggle">
            <input type="checkbox" class="switch" checked={accepted} onChange={() => setAccepted(!accepted)} />
            Write it although the preview is incomplete
          </label>
        ) : (
          <span class="muted">Only the working tree changes. Nothing is committed or applied.</span>
        )}
        <button type="button" class="button" onClick={() => dialog.current?.close()}>
          Cancel
        </button>
        <button
          type="button"
          class={`button primary ${edit.action === 'remove' ? 'destructive' : ''}`}
          disabled={busy || files.length === 0 || (isBlind && !accepted)}
          onClick={onConfirm}
        >
          {verb}
        </button>
      </footer>
    </dialog>
  );
}

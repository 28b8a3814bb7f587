import type { VNode } from 'preact';
import type { Diagnostic } from '../../diagnostics/diagnostic.js';
import { count, printable } from '../../diagnostics/wording.js';
import { Icon } from './icon.js';

const MOST_NAMED = 4;

/** A few names in line, or a count that opens to all of them. */
export function Names({ names, noun }: { names: readonly string[]; noun: string }): VNode {
  if (names.length <= MOST_NAMED) return <span class="names">{printable(names.join(', '))}</span>;
  return (
    <details class="names">
      <summary>{count(names.length, noun)}</summary>
      {printable(names.join(', '))}
    </details>
  );
}

export function Place({ file, line }: { file?: string; line?: number }): VNode | null {
  return file === undefined ? null : <code class="place">{printable(line ? `${file}:${line}` : file)}</code>;
}

export function Diagnostics({ diagnostics }: { diagnostics: readonly Diagnostic[] }): VNode | null {
  if (diagnostics.length === 0) return null;
  return (
    <ul class="card notices">
      {diagnostics.map(({ severity, code, message, hint, file, line, clusters }) => (
        <li class={`notice ${severity}`}>
          <Icon name={severity} />
          <div>
            <p class="notice-message">
              <span class="visually-hidden">{severity}: </span>
              {printable(message)}
            </p>
            {hint && <p class="muted">{printable(hint)}</p>}
            <div class="notice-facts">
              <Place file={file} line={line} />
              {clusters && <Names names={clusters} noun="cluster" />}
            </div>
          </div>
          <code class="tag">{code}</code>
        </li>
      ))}
    </ul>
  );
}

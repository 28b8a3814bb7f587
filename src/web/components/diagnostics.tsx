import type { ComponentChildren, VNode } from 'preact';
import { type Diagnostic, type Location, placeText } from '../../diagnostics/diagnostic.js';
import { count, printable } from '../../diagnostics/wording.js';
import { Icon } from './icon.js';

const MOST_NAMED = 4;

interface NamesProps {
  names: readonly string[];
  noun: string;
  most?: number;
  linkTo?: (name: string) => string;
}

/** A few names in line, or a count that opens to all of them. */
export function Names({ names, noun, most = MOST_NAMED, linkTo }: NamesProps): VNode {
  const all = linkTo
    ? names.map((name, index) => [index > 0 && ', ', <a href={linkTo(name)}>{printable(name)}</a>])
    : printable(names.join(', '));
  if (names.length <= most) return <span class="names">{all}</span>;
  return (
    <details class="names">
      <summary>{count(names.length, noun)}</summary>
      {all}
    </details>
  );
}

export function Place({ file, line, revision }: Location): VNode | null {
  if (file === undefined) return null;
  return <code class="place">{printable(placeText({ file, line, revision }))}</code>;
}

interface NoticeProps {
  severity: 'error' | 'danger' | 'warning';
  message: ComponentChildren;
  hint?: string;
  tag: string;
  /** Where it is, and which clusters it reaches. */
  children: ComponentChildren;
}

/** An item of a list of class `notices`. */
export function Notice({ severity, message, hint, tag, children }: NoticeProps): VNode {
  return (
    <li class={`notice ${severity}`}>
      <Icon name={severity === 'warning' ? 'warning' : 'error'} />
      <div>
        <p class="notice-message">
          <span class="visually-hidden">{severity}: </span>
          {message}
        </p>
        {hint && <p class="muted">{printable(hint)}</p>}
        <div class="notice-facts">{children}</div>
      </div>
      <code class="tag">{tag}</code>
    </li>
  );
}

interface Props<Fault> {
  diagnostics: readonly Fault[];
  /** Makes a link of the text that a message starts with. */
  linkTo?: (diagnostic: Fault) => { readonly text: string; readonly to: string } | undefined;
}

export function Diagnostics<Fault extends Diagnostic>({ diagnostics, linkTo }: Props<Fault>): VNode | null {
  const messageOf = (diagnostic: Fault): ComponentChildren => {
    const link = linkTo?.(diagnostic);
    const rest = printable(diagnostic.message.slice(link?.text.length));
    return [link && <a href={link.to}>{printable(link.text)}</a>, rest];
  };
  if (diagnostics.length === 0) return null;
  return (
    <ul class="card notices">
      {diagnostics.map((fault) => (
        <Notice severity={fault.severity} message={messageOf(fault)} hint={fault.hint} tag={fault.code}>
          <Place file={fault.file} line={fault.line} revision={fault.revision} />
          {fault.clusters && <Names names={fault.clusters} noun="cluster" />}
        </Notice>
      ))}
    </ul>
  );
}

// These components also draw `diff --format html`, outside a browser, so they use no hooks and no handlers.
import type { ComponentChildren, VNode } from 'preact';
import { printable } from '../../diagnostics/wording.js';
import type { Line } from '../../diff/format/present.js';
import { Icon } from './icon.js';

const LINE_CLASSES: Record<Line['sign'], string> = {
  '+': 'added',
  '-': 'removed',
  '~': 'changed',
  '@': 'remark',
  ' ': '',
};

interface Props {
  id?: string;
  lines: readonly Line[];
  open: boolean;
  /** Its heading. */
  children: ComponentChildren;
}

/** The lines of a diff, under a heading that folds them. */
export function Lines({ id, lines, open, children }: Props): VNode {
  return (
    <details class="card object-change" id={id} open={open}>
      <summary>
        <Icon name="chevron" />
        {children}
      </summary>
      <div class="lines">
        {lines.map(({ sign, text }) => (
          <div class={`line ${LINE_CLASSES[sign]}`}>
            <span class="sign">{sign === '@' ? '' : sign}</span>
            <span>{sign === '~' ? swap(printable(text)) : printable(text)}</span>
          </div>
        ))}
      </div>
    </details>
  );
}

/** Colours the two sides of `path: old → new`, where the line reads in only one way. */
function swap(text: string): VNode | string {
  const [lead = '', after, ambiguous] = text.split(' → ');
  const [path, before, more] = lead.split(': ');
  if (before === undefined || after === undefined || (ambiguous ?? more) !== undefined) return text;
  return (
    <>
      {path}: <del>{before}</del> → <ins>{after}</ins>
    </>
  );
}

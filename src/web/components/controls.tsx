import type { ComponentChildren, VNode } from 'preact';
import { formatNumber } from '../../diagnostics/wording.js';
import { useParameter } from '../router.js';
import { Icon } from './icon.js';

const PAGE_SIZE = 100;

interface SearchProps {
  label: string;
  value: string;
  onChange: (value: string) => void;
}

export function Search({ label, value, onChange }: SearchProps): VNode {
  return (
    <label class="search">
      <Icon name="search" />
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        value={value}
        spellcheck={false}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
      {value === '' && <kbd>/</kbd>}
    </label>
  );
}

interface ToggleProps {
  label: string;
  on: boolean;
  onChange: (on: boolean) => void;
}

export function Toggle({ label, on, onChange }: ToggleProps): VNode {
  return (
    <label class="toggle">
      <input type="checkbox" class="switch" checked={on} onChange={() => onChange(!on)} />
      {label}
    </label>
  );
}

export function Labels({
  labels,
  children,
}: {
  labels: Readonly<Record<string, string>>;
  children?: ComponentChildren;
}): VNode {
  return (
    <span class="labels">
      {Object.entries(labels).map(([key, value]) => (
        <span class="tag">
          {key}=<b>{value}</b>
        </span>
      ))}
      {children}
    </span>
  );
}

export function Chip({ label, onRemove }: { label: string; onRemove: () => void }): VNode {
  return (
    <button type="button" class="chip" aria-label={`Remove the filter ${label}`} onClick={onRemove}>
      {label}
      <Icon name="close" />
    </button>
  );
}

/** How much of a long list is drawn. It is in the address, so that Back finds the same rows. */
export function useLimit(): [limit: number, showMore: () => void] {
  const [text, set] = useParameter('limit');
  const limit = Math.max(PAGE_SIZE, Number(text) || 0);
  return [limit, () => set(String(limit + PAGE_SIZE))];
}

export function ShowMore({ left, onClick }: { left: number; onClick: () => void }): VNode | null {
  if (left <= 0) return null;
  return (
    <button type="button" class="button more" onClick={onClick}>
      Show more ({formatNumber(left)} left)
    </button>
  );
}

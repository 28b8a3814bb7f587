import type { VNode } from 'preact';
import { formatNumber } from '../../diagnostics/wording.js';
import { Icon } from './icon.js';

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

/** Whether some texts hold every word of a search, in any case. */
export function searchFor(query: string): (...texts: (string | undefined)[]) => boolean {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  return (...texts) => words.every((word) => texts.some((text) => text?.toLowerCase().includes(word)));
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

export function Labels({ labels }: { labels: Readonly<Record<string, string>> }): VNode {
  return (
    <span class="labels">
      {Object.entries(labels).map(([key, value]) => (
        <span class="tag">
          {key}=<b>{value}</b>
        </span>
      ))}
    </span>
  );
}

export function ShowMore({ left, onClick }: { left: number; onClick: () => void }): VNode | null {
  if (left <= 0) return null;
  return (
    <button type="button" class="button more" onClick={onClick}>
      Show more ({formatNumber(left)} left)
    </button>
  );
}

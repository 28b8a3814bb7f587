import type { VNode } from 'preact';

const PATHS = {
  fleet: 'M2.5 2.5h4.5v4.5h-4.5zM9 2.5h4.5v4.5H9zM2.5 9h4.5v4.5h-4.5zM9 9h4.5v4.5H9z',
  findings: 'M8 1.8 2.8 3.8v4c0 3 2.1 5.2 5.2 6.4 3.1-1.2 5.2-3.4 5.2-6.4v-4zM5.8 8l1.6 1.6 2.9-3.2',
  changes: 'M8 2v7M4.5 5.5h7M4.5 13h7',
  apps: 'M8 1.8 2.5 4.8v6.4l5.5 3 5.5-3V4.8zM2.5 4.8 8 7.8l5.5-3M8 7.8v6.4',
  compare: 'M2.5 5h11M10.5 2l3 3-3 3M13.5 11h-11M5.5 8l-3 3 3 3',
  unseen: 'M1.8 8C3.3 5.2 5.4 3.8 8 3.8S12.7 5.2 14.2 8C12.7 10.8 10.6 12.2 8 12.2S3.3 10.8 1.8 8zM3 13.5 13 2.5',
  search: 'M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9zM10.4 10.4 13.8 13.8',
  error: 'M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2zM6 6l4 4M10 6l-4 4',
  warning: 'M8 2.2 1.8 13.2h12.4zM8 6.5v3M8 11.3v.1',
  check: 'M3 8.5 6.3 11.8 13 4.5',
  close: 'M4 4l8 8M12 4l-8 8',
  plus: 'M8 3v10M3 8h10',
  minus: 'M3 8h10',
  fit: 'M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10',
  chevron: 'M6 3.5 10.5 8 6 12.5',
  ahead: 'M8 13V3M4 7l4-4 4 4',
  behind: 'M8 3v10M4 9l4 4 4-4',
  differs: 'M3 6h10M3 10h10M10.5 3l-5 10',
  branch:
    'M4.5 2v8.5M4.5 10.5a1.75 1.75 0 1 0 0 3.5 1.75 1.75 0 0 0 0-3.5zM11.5 2.5a1.75 1.75 0 1 0 0 3.5 1.75 1.75 0 0 0 0-3.5zM11.5 6c0 3-3.5 3-7 3.5',
  external: 'M9.5 2.5h4v4M13.5 2.5 7.5 8.5M11.5 9.5v4h-9v-9h4',
  file: 'M3.5 1.8h5.7l3.3 3.3v9.1h-9zM9 2v3.3h3.3',
  server: 'M2.5 2.5h11v4.5h-11zM2.5 9h11v4.5h-11zM5 4.75h.1M5 11.25h.1',
  system: 'M2 3h12v8H2zM5.5 13.5h5',
  light:
    'M8 5.3a2.7 2.7 0 1 0 0 5.4 2.7 2.7 0 0 0 0-5.4zM8 1.5v1.2M8 13.3v1.2M1.5 8h1.2M13.3 8h1.2M3.4 3.4l.9.9M11.7 11.7l.9.9M3.4 12.6l.9-.9M11.7 4.3l.9-.9',
  dark: 'M13.5 9.5A5.8 5.8 0 0 1 6.5 2.5a5.8 5.8 0 1 0 7 7z',
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): VNode {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

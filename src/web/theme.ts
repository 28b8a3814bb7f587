import { createStore } from './store.js';

export const THEMES = ['system', 'light', 'dark'] as const;
export type Theme = (typeof THEMES)[number];

const THEME_KEY = 'fleetwright-theme';

export const theme = createStore<Theme>(THEMES.find((name) => name === localStorage.getItem(THEME_KEY)) ?? 'system');

export function startTheme(): void {
  document.documentElement.dataset.theme = theme.get();
  theme.subscribe(() => {
    document.documentElement.dataset.theme = theme.get();
    localStorage.setItem(THEME_KEY, theme.get());
  });
}

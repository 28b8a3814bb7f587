import type { VNode } from 'preact';
import type { CatalogApp } from '../../server/api.js';
import { Icon } from './icon.js';

export function AppIcon({ app }: { app?: CatalogApp }): VNode {
  return <span class="app-icon">{app?.icon ? <img src={app.icon} alt="" /> : <Icon name="apps" />}</span>;
}

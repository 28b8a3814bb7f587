import { type DataPath, listAt, stringAt, valueAt } from '../../base/data.js';
import { listNames } from '../../diagnostics/wording.js';
import { below, type SourceRef } from '../../yaml/locate.js';
import type { Report } from '../report.js';
import type { ResourceDocument } from './resource.js';

// Settings of Kustodian's that shape no object here. `*` stands for each item of a list.
const SETTINGS: Readonly<Record<string, readonly string[]>> = {
  Project: ['spec.flux.controllers'],
  Cluster: ['spec.template_sources', 'spec.flux.controllers'],
  Template: [
    'spec.kustomizations.*.auth',
    'spec.kustomizations.*.substitutions.*.preserve_case',
    'spec.kustomizations.*.health_check_exprs.*.namespace',
  ],
};

const CONTROLLERS_HINT = ` Flux's controllers are tuned by patches in its own kustomization.yaml: see docs/kustodian.md.`;

function pathsMatching(data: unknown, [step, ...rest]: readonly string[], path: DataPath = []): DataPath[] {
  if (valueAt(data, path) === undefined) return [];
  if (step === undefined) return [path];
  const keys = step === '*' ? [...listAt(data, path).keys()] : [step];
  return keys.flatMap((key) => pathsMatching(data, rest, [...path, key]));
}

/** One warning for all the settings that are accepted but do nothing, at the first of them. */
export function warnOfIgnoredSettings(documents: readonly ResourceDocument<unknown>[], report: Report): void {
  const found = new Map<string, SourceRef>();
  const note = (setting: string, at: SourceRef): void => void found.set(setting, found.get(setting) ?? at);
  for (const { resource, source } of documents) {
    for (const setting of SETTINGS[stringAt(resource, ['kind']) ?? ''] ?? []) {
      const [path] = pathsMatching(resource, setting.split('.'));
      if (path)
        note(setting.replace(/^spec\.(?:kustomizations\.\*\.)?/, '').replace('.*', '[]'), below(source, ...path));
    }
    for (const [index, plugin] of listAt(resource, ['spec', 'plugins']).entries()) {
      const name = stringAt(plugin, ['name']) ?? '';
      if (!isK0sPlugin(name)) note(`the plugin "${name}"`, below(source, 'spec', 'plugins', index, 'name'));
    }
  }
  const [at] = found.values();
  if (!at) return;
  report.warning('no-effect', `these Kustodian settings have no effect here: ${listNames(found.keys(), 20)}`, {
    at,
    onKey: true,
    hint: `Provide what they did in another way, then remove them.${found.has('flux.controllers') ? CONTROLLERS_HINT : ''}`,
  });
}

/** Kustodian knows the plugin under its short name and its package names. */
export function isK0sPlugin(name: string): boolean {
  return /^(?:kustodian-|@kustodian\/plugin-)?k0s$/.test(name);
}

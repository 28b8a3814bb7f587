// The faults of the entries under `templates`, in a cluster's file or a group's.

import { suggest } from '../../diagnostics/wording.js';
import { below, type SourceRef } from '../../yaml/locate.js';
import type { Dialect, EntryStack, Pin, Template } from '../model.js';
import type { TemplateFiles } from '../read/templates.js';
import { type Report, reportDuplicates } from '../report.js';
import type { Entry } from '../schema/entry.js';
import { reportGroupConflicts } from './settings.js';
import { entryValues, reportUnknownValues, warnNotAtPin } from './values.js';

export function checkEntryNames(entries: readonly Entry[] | undefined, spec: SourceRef, report: Report): void {
  if (!entries || new Set(entries.map(({ name }) => name)).size === entries.length) return;
  reportDuplicates(
    entries,
    'entries',
    ({ name }, index) => ({ name, at: below(spec, 'templates', index, 'name') }),
    report,
  );
}

/** `templates` are those of the pin, if there is one, and `current` those of the project as it is now. */
export function checkTemplateExists(
  stack: EntryStack,
  { templates, pin }: { readonly templates: TemplateFiles; readonly pin?: Pin },
  current: TemplateFiles,
  report: Report,
): void {
  if (templates.find(stack.template)) return;
  const { entry, source } =
    stack.written.findLast(({ entry }) => entry.template !== undefined) ?? stack.written[0] ?? {};
  const isNewer = pin !== undefined && current.byName.has(stack.template);
  if (!source || (isNewer && !stack.enabled)) return;
  // Going on without it could delete what it replaces: it may be a template of the pin under a new name.
  report.error('unknown-template', `there is no template "${stack.template}"${pin ? ` at ${pin.name}` : ''}`, {
    at: below(source, entry?.template === undefined ? 'name' : 'template'),
    hint: isNewer
      ? 'Pin a revision that has it. Until then, give the pinned clusters an entry for it with "enabled: false".'
      : suggest(stack.template, templates.byName.keys(), 'templates'),
  });
}

/** Checks what an instance's entries say against its template. Under a pin, `current` is the template as it is now. */
export function checkEntries(
  { name, written }: EntryStack,
  template: Template,
  { dialect, pin, current }: { readonly dialect: Dialect; readonly pin?: Pin; readonly current?: Template },
  report: Report,
): void {
  const isCurrent = (value: string): boolean => current?.declared.has(value) === true;
  for (const layer of written) {
    const set = entryValues(layer);
    if (set)
      reportUnknownValues(
        set,
        template.declared,
        { owner: `the template "${template.name}"`, dialect, pin, isCurrent },
        report,
      );
    for (const partName of layer.entry.kustomizations ? Object.keys(layer.entry.kustomizations) : []) {
      const partNames = template.parts.map((part) => part.name);
      if (partNames.includes(partName)) continue;
      if (pin && current?.parts.some((part) => part.name === partName)) {
        warnNotAtPin(`the kustomization "${partName}"`, below(layer.source, 'kustomizations', partName), pin, report);
        continue;
      }
      report.error(
        'unknown-kustomization',
        `the template "${template.name}" of "${name}" has no kustomization "${partName}"`,
        {
          at: below(layer.source, 'kustomizations', partName),
          onKey: true,
          hint: suggest(partName, partNames, 'kustomizations'),
        },
      );
    }
  }
}

export function checkGroupsAgree({ name, written }: EntryStack, report: Report): void {
  if (written.length < 2) return;
  const given = written.map(({ group, entry, source }) => ({ group, settings: entry, source }));
  reportGroupConflicts(given, `the entry "${name}"`, report);
}

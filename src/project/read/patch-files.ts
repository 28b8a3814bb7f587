import { posix } from 'node:path';
import { valueAt } from '../../base/data.js';
import { diagnosticsOf, error } from '../../diagnostics/diagnostic.js';
import { readText } from '../../workspace/tree/tree.js';
import { below, type SourceRef } from '../../yaml/locate.js';
import { parseYaml } from '../../yaml/parse.js';
import type { Report } from '../report.js';
import type { Entry } from '../schema/entry.js';
import type { FluxSettings } from '../schema/flux.js';
import { checkPath, projectPath } from './paths.js';

interface Spec {
  readonly flux?: FluxSettings;
  readonly templates?: readonly Entry[];
  readonly kustomizations?: readonly { readonly flux?: FluxSettings }[];
}

/** A Flux Kustomization takes patches only as text, so each `path` in a spec that was just parsed gets its `patch`. */
export function readPatchFiles(spec: Spec, source: SourceRef, report: Report): void {
  const read = (flux: FluxSettings | undefined, ...holder: (string | number)[]): void =>
    flux?.patches?.forEach((patch, index) => {
      if (patch.path === undefined) return;
      patch.path = projectPath(posix.dirname(source.file), patch.path);
      patch.patch = readPatch(patch.path, below(source, ...holder, 'flux', 'patches', index, 'path'), report);
    });
  read(spec.flux);
  for (const [index, { flux }] of spec.kustomizations?.entries() ?? []) read(flux, 'kustomizations', index);
  spec.templates?.forEach(({ flux, kustomizations }, index) => {
    if (flux) read(flux, 'templates', index);
    if (!kustomizations) return;
    for (const [name, { flux }] of Object.entries(kustomizations))
      read(flux, 'templates', index, 'kustomizations', name);
  });
}

function readPatch(file: string, at: SourceRef, report: Report): string {
  if (!checkPath({ path: file, kind: 'file' }, () => at, report)) return '';
  try {
    // Line endings depend on the checkout, and the build must not.
    const text = (readText(report.tree, file) ?? '').replaceAll('\r\n', '\n');
    const documents = parseYaml(text, file).filter((document) => document !== null);
    if (documents.length === 0) {
      const hint = 'Write a partial object, or a list of JSON patch operations.';
      report.add(error('empty-file', `${file} holds no patch`, { file, line: 1, hint }));
    } else if (documents.some((document) => valueAt(document, ['sops', 'mac']) !== undefined)) {
      report.error(
        'encrypted-patch',
        `${file} is encrypted, and Flux does not decrypt the patches of a Kustomization`,
        {
          at,
          hint: 'List it under patches in a kustomization.yaml or a component, where Flux does.',
        },
      );
    }
    return text;
  } catch (caught) {
    report.add(...diagnosticsOf(caught));
    return '';
  }
}

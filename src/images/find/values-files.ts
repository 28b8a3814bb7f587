import { posix } from 'node:path';
import { listAt, stringAt } from '../../base/data.js';
import { joinPath } from '../../workspace/tree/tree.js';
import type { SpannedYaml } from '../../yaml/spans.js';

/** The files that a file hands to Helm or to a ConfigMap: by a `configMapGenerator`, or as a chart's `valuesFiles`. */
export function valuesFilesOf({ file = '', documents }: SpannedYaml): string[] {
  const texts = (items: readonly unknown[]): string[] => items.filter((item) => typeof item === 'string');
  return documents.flatMap((data) => {
    const generated = texts(listAt(data, ['configMapGenerator']).flatMap((entry) => listAt(entry, ['files'])));
    const chart = stringAt(data, ['kind']) === 'HelmChart' ? ['spec'] : ['spec', 'chart', 'spec'];
    // With any other source, they are files within the chart.
    const isOfGit = stringAt(data, [...chart, 'sourceRef', 'kind']) === 'GitRepository';
    return [
      ...generated.map((entry) => joinPath(posix.dirname(file), entry.replace(/^[^=]*=/, ''))),
      ...(isOfGit ? texts(listAt(data, [...chart, 'valuesFiles'])).map((path) => joinPath('.', path)) : []),
    ];
  });
}

import { gunzipSync } from 'node:zlib';
import { unpackTar } from 'modern-tar';
import { type DataMap, isMap } from '../base/data.js';
import { sha256 } from '../base/sha256.js';
import { fail } from '../diagnostics/diagnostic.js';
import { joinPath, leavesRoot } from '../workspace/tree/tree.js';
import { emitYaml } from '../yaml/emit.js';
import { parseYaml } from '../yaml/parse.js';
import type { Chart } from './model.js';

/** Helm's own limit. */
const MAX_CHART_MIB = 100;

export function refuseChart(message: string, hint: string): never {
  return fail('invalid-chart', message, { hint });
}

export function chartOf(files: Iterable<readonly [string, Uint8Array]>): Chart {
  const all = new Map(files);
  if (!all.has('Chart.yaml')) refuseChart('the chart has no Chart.yaml', 'Point the release at a Helm chart.');
  return { digest: sha256([...all].map(([path, bytes]) => `${path}\0${sha256(bytes)}`).join('\0')), files: all };
}

export async function unpackChart(archive: Uint8Array): Promise<Chart> {
  let entries: Awaited<ReturnType<typeof unpackTar>>;
  try {
    entries = await unpackTar(gunzipSync(archive, { maxOutputLength: MAX_CHART_MIB * 1024 * 1024 }));
  } catch {
    refuseChart(`the chart is not a .tgz archive of at most ${MAX_CHART_MIB} MiB`, 'Make it with "helm package".');
  }
  const files = new Map<string, Uint8Array>();
  for (const { header, data = new Uint8Array() } of entries) {
    const path = joinPath(header.name.replaceAll('\\', '/').replace(/^[^/]*\//, ''));
    if (leavesRoot(path)) refuseChart('the chart archive holds a path outside itself', 'Do not use this chart.');
    // Helm applies .helmignore when it packs a chart, and must not apply it again to the unpacked files.
    if (header.type === 'file' && path !== '.helmignore') files.set(path, data);
  }
  return chartOf(files);
}

/** Chart.yaml or Chart.lock, with versions as they are spelled; empty if the chart has no such file. */
export function chartDocument({ files }: Chart, name: string): DataMap {
  const [document] = parseYaml(new TextDecoder().decode(files.get(name)), undefined, 'verbatim');
  return isMap(document) ? document : {};
}

export function withDocument(chart: Chart, name: string, document: DataMap): Chart {
  return chartOf([...chart.files, [name, Buffer.from(emitYaml(document))]]);
}

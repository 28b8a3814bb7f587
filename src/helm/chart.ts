import { gunzipSync, gzipSync } from 'node:zlib';
import { packTar, unpackTar } from 'modern-tar';
import { type DataMap, isMap } from '../base/data.js';
import { sha256 } from '../base/sha256.js';
import { FleetwrightError, fail } from '../diagnostics/diagnostic.js';
import { joinPath, leavesRoot } from '../workspace/tree/tree.js';
import { emitYaml } from '../yaml/emit.js';
import { parseLenientYaml } from '../yaml/parse.js';
import type { Chart, ChartFiles } from './model.js';

/** Helm's own limit. */
const MAX_CHART_MIB = 100;
const MAX_NESTING = 16;

export function refuseChart(message: string, hint: string): never {
  return fail('invalid-chart', message, { hint });
}

function lazyChart(digest: string, load: () => Promise<ChartFiles>): Chart {
  let files: Promise<ChartFiles> | undefined;
  return { digest, files: () => (files ??= load()) };
}

export function chartOf(files: ChartFiles): Chart {
  const digest = sha256([...files].map(([path, bytes]) => `${path}\0${sha256(bytes)}`).join('\0'));
  return { digest, files: async () => files };
}

export function packedChart(archive: Uint8Array, digest = sha256(archive)): Chart {
  return { ...lazyChart(digest, () => unpack(archive)), archive };
}

/** A chart with some files added or replaced. `inputs` is all that they depend on, beside the chart's own files. */
export function editedChart(
  chart: Chart,
  inputs: readonly unknown[],
  edit: (files: ChartFiles) => Promise<ChartFiles> | ChartFiles,
): Chart {
  return lazyChart(sha256(JSON.stringify([chart.digest, inputs])), async () => {
    const files = await chart.files();
    return new Map([...files, ...(await edit(files))]);
  });
}

async function unpack(archive: Uint8Array): Promise<ChartFiles> {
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
    if (header.type === 'file') files.set(path, data);
  }
  if (!files.has('Chart.yaml')) refuseChart('the chart has no Chart.yaml', 'Point the release at a Helm chart.');
  return files;
}

export async function pack(files: ChartFiles): Promise<Uint8Array> {
  const entries = [...files].map(([path, body]) => ({ header: { name: `chart/${path}`, size: body.length }, body }));
  // The archive is read once and at once, so it is not worth compressing.
  return gzipSync(await packTar(entries), { level: 0 });
}

/** The files with every packed subchart as a folder, which Helm reads alike. */
export async function withSubchartsUnpacked(files: ChartFiles, depth = 0): Promise<ChartFiles> {
  if (depth > MAX_NESTING) refuseChart(`subcharts nest more than ${MAX_NESTING} deep`, 'Do not use this chart.');
  const all = new Map<string, Uint8Array>();
  for (const [path, bytes] of files) {
    if (!/^(?:charts\/[^/]+\/)*charts\/[^/_.][^/]*\.tgz$/.test(path)) all.set(path, bytes);
    else {
      const inner = await withSubchartsUnpacked(await unpack(bytes), depth + 1);
      for (const [file, content] of inner) all.set(`${path}.unpacked/${file}`, content);
    }
  }
  return all;
}

export function textOf(bytes: Uint8Array | undefined): string {
  return new TextDecoder().decode(bytes);
}

/** Chart.yaml or Chart.lock, with versions as they are spelled; empty if the chart has no such file. */
export function chartDocument(files: ChartFiles, name: string): DataMap {
  const document = inChartFile(name, () => parseLenientYaml(textOf(files.get(name)), undefined, 'verbatim'));
  return isMap(document) ? document : {};
}

export function yamlFile(name: string, document: DataMap): ChartFiles {
  return new Map([[name, Buffer.from(emitYaml(document))]]);
}

/** Faults in a chart or in helm's output have no file of the user's, so they name the chart's file instead. */
export function inChartFile<Result>(name: string, work: () => Result): Result {
  try {
    return work();
  } catch (caught) {
    if (!(caught instanceof FleetwrightError)) throw caught;
    throw new FleetwrightError(caught.diagnostics.map((fault) => ({ ...fault, message: `${name}: ${fault.message}` })));
  }
}

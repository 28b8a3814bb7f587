import { join, sep } from 'node:path';
import { type DataMap, isMap } from '../base/data.js';
import { diagnosticsOf, FleetwrightError, fail } from '../diagnostics/diagnostic.js';
import { isSecret, type KubeObject } from '../kubernetes/object.js';
import { type RunResult, runProgramSync } from '../tools/run.js';
import { ScratchFolder } from '../workspace/tree/scratch.js';
import { emitYaml } from '../yaml/emit.js';
import { parseYaml } from '../yaml/parse.js';
import type { Files } from './files.js';
import type { Finished } from './finish.js';
import { copiedValues, marksOfCopies } from './hand-off-secrets.js';
import type { Layer } from './kustomization-file.js';
import { fromData } from './node.js';
import { type Reach, reachOf } from './reach.js';
import type { Step } from './step.js';
import { firstStep } from './trace.js';

/** Builds with the real kustomize, on a private copy of the files that the build reads. */
export function handOff(files: Files, layer: Layer, reason: string): Finished[] {
  const reach = reachOf(files, layer);
  for (const { url } of files.remotes) files.edits.set(url, reach.edits);
  const copy = new ScratchFolder();
  try {
    for (const path of reach.files) copy.write(path, files.bytes(path));
    for (const [file, kustomization] of reach.rewritten) copy.write(file, emitYaml(kustomization));
    const top = reach.rewritten.get(layer.file) ?? layer.kustomization;
    // The command sorts by kind unless told not to; Flux does not.
    copy.write(layer.file, emitYaml({ sortOptions: { order: 'fifo' }, ...top }));
    const { ok, stdout, stderr } = runKustomize(join(copy.path, layer.folder), layer, reason);
    if (!ok) {
      fail(
        'kustomize-failed',
        `kustomize cannot build ${layer.folder}: ${causeOf(stderr.replaceAll(copy.path + sep, ''))}`,
        {
          file: layer.file,
          hint: `Run "kustomize build --load-restrictor LoadRestrictionsNone ${layer.folder}" for its full message.`,
        },
      );
    }
    const documents = parseYaml(stdout.toString(), undefined, 'kubernetes').filter(isMap);
    const objects = documents.map((data) => ({ apiVersion: '', ...data }) as KubeObject);
    const copied = copiedValues(files, reach, objects);
    return objects.map((object, index) => {
      const { source = layer.source(), node } = likelySource(object, reach) ?? {};
      const built = fromData(documents[index]) as DataMap;
      const last: Step = { kind: 'kustomize', source: layer.source(), node: built, writes: [] };
      const first: Step = node ? firstStep({ node, source }) : { ...last, kind: 'generator', source };
      const marks = isSecret(object) ? {} : marksOfCopies(object, node, copied);
      return { object, source, patches: [], ...marks, lastStep: { ...last, previous: first } };
    });
  } finally {
    copy.remove();
  }
}

function runKustomize(cwd: string, layer: Layer, reason: string): RunResult {
  try {
    const env = { GIT_TERMINAL_PROMPT: '0' };
    return runProgramSync('kustomize', ['build', '--load-restrictor', 'LoadRestrictionsNone', '.'], { cwd, env });
  } catch (caught) {
    throw new FleetwrightError(
      diagnosticsOf(caught).map((fault) => ({ ...fault, file: layer.file, message: `${fault.message} (${reason})` })),
    );
  }
}

/** kustomize's error, up to where it starts to quote objects, patches or literals, which may hold secrets. */
function causeOf(stderr: string): string {
  const line = /^(?:Error|panic): (.*)/m.exec(stderr)?.[1] ?? 'it gave no reason';
  return line.replace(/(?:\[patch: |map\[|literal sources? |node contents|invalid utf8|\\n|[{`]).*/, '…');
}

/** The input of the same kind with the longest name that the output's name contains. */
function likelySource({ kind, metadata }: KubeObject, { sources }: Reach): Reach['sources'][number] | undefined {
  const candidates = sources.filter((input) => input.kind === kind && String(metadata.name).includes(input.name));
  return candidates.sort((a, b) => b.name.length - a.name.length)[0];
}

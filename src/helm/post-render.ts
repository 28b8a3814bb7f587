import { type DataMap, isMap, listAt, mapAt, stringAt, valueAt } from '../base/data.js';
import { FleetwrightError } from '../diagnostics/diagnostic.js';
import type { FluxBehaviour } from '../flux/model.js';
import { isAtLeast } from '../flux/version.js';
import { isClusterScoped } from '../kubernetes/kinds.js';
import { groupOf, type KubeObject } from '../kubernetes/object.js';
import { createKustomizer } from '../kustomize/kustomizer.js';
import { memoryTree } from '../workspace/tree/memory.js';
import { emitYaml } from '../yaml/emit.js';
import { parseLenientYaml, parseYaml } from '../yaml/parse.js';
import type { ChartObject } from './model.js';

/** One template's output, or one file of a `crds` folder. */
interface Piece {
  readonly template: string;
  readonly text: string;
}

const IN_CRDS_FOLDER = /^[^/]+(?:\/charts\/[^/]+)*\/crds\//;

/** What helm-controller applies, given the output of `helm template`. */
export function postRender(output: string, release: KubeObject, namespace: string, flux: FluxBehaviour): ChartObject[] {
  const spec = mapAt(release, ['spec']);
  const pieces = output
    .split(/^---\n# Source: /m)
    .slice(1)
    .map((piece): Piece => ({ template: piece.split('\n', 1)[0] ?? '', text: `# ${piece}` }));
  const templates = pieces.filter(({ template }) => !IN_CRDS_FOLDER.test(template));
  const hooks = templates.filter((piece) => hookEvents(objectsIn(piece)[0]).length > 0);
  const manifests = templates.filter((piece) => !hooks.includes(piece));

  const origin = {
    'helm.toolkit.fluxcd.io/name': release.metadata.name,
    'helm.toolkit.fluxcd.io/namespace': release.metadata.namespace,
  };
  const labels = { ...mapAt(spec, ['commonMetadata', 'labels']), ...origin };
  const annotations = mapAt(spec, ['commonMetadata', 'annotations']);
  const through = (group: readonly Piece[]): KubeObject[] =>
    runPostRenderers(group, spec).map((object) => withMetadata(object, { labels, annotations }));

  // Hooks go through the post-renderers since Flux 2.9.
  const strategy = spec.postRenderStrategy ?? (isAtLeast(flux.version, 9) ? 'combined' : 'nohooks');
  const rendered =
    strategy === 'combined'
      ? through([...manifests, ...hooks])
      : [...through(manifests), ...(strategy === 'separate' ? through(hooks) : hooks.flatMap(objectsIn))];
  const crds = (skipsCrds(spec) ? [] : pieces.filter((piece) => !templates.includes(piece)))
    .flatMap(objectsIn)
    .filter(isCrd)
    .map((crd) => withMetadata(crd, { labels: origin }));
  const objects = inNamespace([...crds, ...rendered.filter((object) => isApplied(object, spec))], namespace);
  return objects.map((object, index) => (index < crds.length ? { object, fromCrdsFolder: true } : { object }));
}

function objectsIn({ template, text }: Piece): KubeObject[] {
  const documents = inTemplate(template, () =>
    IN_CRDS_FOLDER.test(template) ? parseYaml(text, undefined, 'kubernetes') : [parseLenientYaml(text, undefined)],
  );
  return documents.filter((document) => isMap(document) && isMap(document.metadata)) as KubeObject[];
}

/** Faults in helm's output have no file of the user's, so they name the template instead. */
function inTemplate<Result>(template: string, work: () => Result): Result {
  try {
    return work();
  } catch (caught) {
    if (!(caught instanceof FleetwrightError)) throw caught;
    throw new FleetwrightError(
      caught.diagnostics.map((fault) => ({ ...fault, message: `${template}: ${fault.message}` })),
    );
  }
}

function runPostRenderers(pieces: readonly Piece[], spec: DataMap): KubeObject[] {
  const steps = listAt(spec, ['postRenderers']).map((step) => mapAt(step, ['kustomize']));
  let files = pieces.map(({ text }) => text);
  let objects: KubeObject[] = [];
  for (const [step, { patches, images }] of (steps.length > 0 ? steps : [{}]).entries()) {
    if (step > 0) files = objects.map((object) => emitYaml(object));
    const tree = memoryTree(Object.fromEntries(files.entries()));
    const kustomization = { resources: files.map((_text, index) => String(index)), patches, images };
    const { resources, diagnostics } = createKustomizer(tree).build('.', { kustomization });
    if (diagnostics.length > 0) {
      const culprit = (file?: string): string =>
        (step === 0 && pieces[Number(file)]?.template) || `postRenderers[${step}]`;
      throw new FleetwrightError(
        diagnostics.map((fault) => ({ ...fault, message: `${culprit(fault.file)}: ${fault.message}` })),
      );
    }
    objects = resources.map(({ object }) => object);
  }
  return objects;
}

function withMetadata(object: KubeObject, added: Record<string, DataMap>): KubeObject {
  const merged = Object.entries(added)
    .filter(([, pairs]) => Object.keys(pairs).length > 0)
    .map(([key, pairs]) => [key, { ...mapAt(object.metadata, [key]), ...pairs }]);
  return { ...object, metadata: { ...object.metadata, ...Object.fromEntries(merged) } };
}

function hookEvents(object: KubeObject | undefined): string[] {
  const events = stringAt(object, ['metadata', 'annotations', 'helm.sh/hook']);
  return events?.split(',').map((event) => event.trim().toLowerCase()) ?? [];
}

/** A hook counts if an install, an upgrade or the tests after them would run it. */
function isApplied(object: KubeObject, spec: DataMap): boolean {
  const runs = (event: string): boolean => {
    if (event.startsWith('test')) return valueAt(spec, ['test', 'enable']) === true;
    const action = /^(?:pre|post)-(install|upgrade)$/.exec(event)?.[1];
    return action !== undefined && valueAt(spec, [action, 'disableHooks']) !== true;
  };
  const events = hookEvents(object);
  return events.length === 0 || events.some(runs);
}

function skipsCrds(spec: DataMap): boolean {
  const policy = (action: string): string | undefined => stringAt(spec, [action, 'crds']);
  return policy('install') === 'Skip' && (policy('upgrade') ?? 'Skip') === 'Skip';
}

function isCrd({ kind }: KubeObject): boolean {
  return kind === 'CustomResourceDefinition';
}

/** Helm puts an object with no namespace into the release's, unless its kind has none. */
function inNamespace(objects: readonly KubeObject[], namespace: string): KubeObject[] {
  const clusterKinds = objects
    .filter((object) => isCrd(object) && stringAt(object, ['spec', 'scope']) === 'Cluster')
    .map((crd) => `${stringAt(crd, ['spec', 'group'])}/${stringAt(crd, ['spec', 'names', 'kind'])}`);
  return objects.map((object) => {
    const { apiVersion = '', kind, metadata } = object;
    const global = isClusterScoped(apiVersion, kind) || clusterKinds.includes(`${groupOf(apiVersion)}/${kind}`);
    return { ...object, apiVersion, metadata: global || metadata.namespace ? metadata : { ...metadata, namespace } };
  });
}

import { type DataMap, isMap, mapAt, stringAt, withValueAt } from '../base/data.js';
import { FleetwrightError, fail, type Location } from '../diagnostics/diagnostic.js';
import { hookSetting } from '../flux/protection.js';
import { isClusterScoped } from '../kubernetes/kinds.js';
import { type KubeObject, kindKey } from '../kubernetes/object.js';
import { createKustomizer } from '../kustomize/kustomizer.js';
import { memoryTree } from '../workspace/tree/memory.js';
import { emitYaml } from '../yaml/emit.js';
import { parseLenientYaml, parseYaml } from '../yaml/parse.js';
import { inChartFile } from './chart.js';
import type { Installation } from './installation.js';
import type { ChartObject } from './model.js';

/** One document of a template's output, or one file of a `crds` folder. */
interface Piece {
  readonly template: string;
  readonly text: string;
}

const IN_CRDS_FOLDER = /^[^/]+(?:\/charts\/[^/]+)*\/crds\//;
const OF_WHOLE_DOCUMENT = new Set(['duplicate-resource', 'not-a-resource']);
const NUMBER_OR_BOOLEAN = /^(?:true|false|-?\d+(?:\.\d+)?)$/i;
const HOOK = 'helm.sh/hook';

/** What helm-controller applies, given the output of `helm template` and the texts in the chart's `crds` folders. */
export function postRender(output: string, crdTexts: readonly string[], installation: Installation): ChartObject[] {
  const { origin, labels, annotations, postRenderers, postRenderStrategy, events, namespace } = installation;
  const pieces = piecesOf(output, crdTexts);
  const templates = pieces.filter(({ template }) => !IN_CRDS_FOLDER.test(template));
  const hooks = templates.filter((piece) => piece.text.includes(HOOK) && hookSetting(documentOf(piece)).length > 0);
  const manifests = templates.filter((piece) => !hooks.includes(piece));
  const postRendered = (group: readonly Piece[]): ChartObject[] =>
    runPostRenderers(group, postRenderers).map((item) =>
      withMetadata(item, { labels: { ...labels, ...origin }, annotations }),
    );
  const rendered =
    postRenderStrategy === 'combined'
      ? postRendered([...manifests, ...hooks])
      : [...postRendered(manifests), ...(postRenderStrategy === 'separate' ? postRendered(hooks) : hooks.map(hookIn))];
  const isApplied = ({ object }: ChartObject): boolean =>
    hookSetting(object).length === 0 || hookSetting(object).some((event) => events.includes(event));
  const crds = (installation.appliesCrds ? pieces.filter(({ template }) => IN_CRDS_FOLDER.test(template)) : [])
    .flatMap(crdsIn)
    .map((crd) => withMetadata(crd, { labels: origin }));
  return inNamespace([...crds, ...rendered.filter(isApplied)], namespace);
}

function piecesOf(output: string, crdTexts: readonly string[]): Piece[] {
  const pieces: Piece[] = [];
  for (const printed of output.split(/^---\n(?=# Source: )/m).slice(1)) {
    // Helm prints a line break after each, which a `|+` text at its end would take for its own.
    const text = printed.endsWith('\n\n') ? printed.slice(0, -1) : printed;
    // A file of CRDs that was itself made with `helm template` has such headings of its own.
    const last = pieces.at(-1)?.template ?? '';
    const continues = IN_CRDS_FOLDER.test(last) && crdTexts.some((file) => file.includes(text.trimEnd()));
    pieces.push({ template: continues ? last : text.slice('# Source: '.length, text.indexOf('\n')), text });
  }
  return pieces;
}

function documentOf({ template, text }: Piece): unknown {
  return inChartFile(template, () => parseLenientYaml(text, undefined));
}

function hookIn(piece: Piece): ChartObject {
  const { template } = piece;
  const object = documentOf(piece) as KubeObject;
  if (typeof object.kind === 'string') return { object, template };
  return fail('helm-failed', `${template}: a hook has no kind`, { hint: 'Correct the template.' });
}

/** helm-controller ignores anything else in a `crds` folder. */
function crdsIn({ template, text }: Piece): ChartObject[] {
  const documents = inChartFile(template, () => parseYaml(text, undefined, 'kubernetes'));
  const objects = documents.filter((document) => isMap(document) && isMap(document.metadata)) as KubeObject[];
  return objects.filter(isCrd).map((object) => ({ object, template, fromCrdsFolder: true }));
}

/** Flux's own labels are added by kustomize too, so its rules hold for a release with no post-renderer. */
function runPostRenderers(pieces: readonly Piece[], steps: readonly DataMap[]): ChartObject[] {
  let objects: ChartObject[] = [];
  for (const [step, { patches, images }] of (steps.length > 0 ? steps : [{}]).entries()) {
    const inputs =
      step === 0 ? pieces : objects.map(({ template = '', object }) => ({ template, text: emitYaml(object) }));
    const files = new Map(inputs.map((piece, index) => [`piece@${index}@`, piece]));
    const tree = memoryTree(Object.fromEntries([...files].map(([file, { text }]) => [file, text])));
    const kustomization = { resources: [...files.keys()], patches, images };
    const { resources, diagnostics } = createKustomizer(tree).build('.', { kustomization });
    if (diagnostics.length > 0) {
      const named = (text: string): string => text.replace(/piece@\d+@/g, (file) => files.get(file)?.template ?? file);
      throw new FleetwrightError(
        diagnostics.map(({ file = '', message, hint, ...fault }) => ({
          ...fault,
          message: `${files.get(file)?.template ?? `postRenderers[${step}]`}: ${named(message)}${keyAt(files.get(file), fault)}`,
          hint: hint && named(hint),
        })),
      );
    }
    objects = resources.map(({ object, source }) => {
      const piece = files.get(source.file);
      return {
        object: piece && steps.length === 0 ? withOwnAnnotations(object, piece) : object,
        template: piece?.template,
      };
    });
  }
  return objects;
}

/** Only a whole kustomize build makes text of annotations. With no post-renderer, `a: true` reaches Helm, which fails. */
function withOwnAnnotations(object: KubeObject, piece: Piece): KubeObject {
  const doubtful = Object.entries(object.metadata.annotations ?? {}).filter(([, text]) => NUMBER_OR_BOOLEAN.test(text));
  const written = doubtful.length > 0 ? mapAt(documentOf(piece), ['metadata', 'annotations']) : {};
  return doubtful.reduce(
    (whole, [key, text]) => withValueAt(whole, ['metadata', 'annotations', key], written[key] ?? text),
    object,
  );
}

/** A line of helm's output means nothing to the reader, so the key on it is named. */
function keyAt(piece: Piece | undefined, { code, line = 0, column = 1 }: Location & { code: string }): string {
  if (OF_WHOLE_DOCUMENT.has(code)) return '';
  const text = piece?.text.split('\n')[line - 1]?.slice(column - 1) ?? '';
  const [, key] = /^[\s-]*["']?([\w./-]+)["']?:(?: |$)/.exec(text) ?? [];
  return key ? `, at "${key}"` : '';
}

function withMetadata(item: ChartObject, added: Record<string, DataMap>): ChartObject {
  const { object } = item;
  const merged = Object.entries(added)
    .filter(([, pairs]) => Object.keys(pairs).length > 0)
    .map(([key, pairs]) => [key, { ...mapAt(object.metadata, [key]), ...pairs }]);
  return { ...item, object: { ...object, metadata: { ...object.metadata, ...Object.fromEntries(merged) } } };
}

function isCrd({ kind }: KubeObject): boolean {
  return kind === 'CustomResourceDefinition';
}

/** Helm puts an object with no namespace into the release's, unless its kind has none. */
function inNamespace(items: readonly ChartObject[], namespace: string): ChartObject[] {
  const clusterKinds = items
    .filter(({ object }) => isCrd(object) && stringAt(object, ['spec', 'scope']) === 'Cluster')
    .map(({ object }) => `${stringAt(object, ['spec', 'group'])}/${stringAt(object, ['spec', 'names', 'kind'])}`);
  return items.map((item) => {
    const { apiVersion, kind, metadata } = item.object;
    if (typeof apiVersion !== 'string' || apiVersion === '')
      fail('helm-failed', `${item.template}: a ${kind} has no apiVersion`, { hint: 'Correct the template.' });
    const global = isClusterScoped(apiVersion, kind) || clusterKinds.includes(kindKey(apiVersion, kind));
    if (global || metadata.namespace) return item;
    return { ...item, object: { ...item.object, metadata: { ...metadata, namespace } }, inReleaseNamespace: true };
  });
}

import { formatPath, stringAt, valueAt } from '../../base/data.js';
import { remember } from '../../base/remember.js';
import type { RenderedKustomization, RenderedObject } from '../../cluster/model.js';
import { orNothing } from '../../diagnostics/diagnostic.js';
import { nameOf } from '../../flux/kinds/kustomization.js';
import type { FluxBuild } from '../../flux/model.js';
import { CIPHERTEXT, optsOutOfDecryption } from '../../flux/sops.js';
import { builtInKind } from '../../kubernetes/kinds.js';
import { isSecret } from '../../kubernetes/object.js';
import { readText } from '../../workspace/tree/tree.js';
import { fieldName } from '../fields.js';
import type { Fault, KustomizationRule } from '../rule.js';
import { plainPaths, plainValuesIn } from '../sops-files.js';

const noBuilds = (): WeakMap<FluxBuild, readonly Fault[]> => new WeakMap();
const PLAIN = 'is in clear where SOPS expects ciphertext, so Flux cannot decrypt';

/** SOPS ciphertext that Flux does not decrypt, or cannot. A Secret under no `decryption` fails the render already. */
export const sops: KustomizationRule = {
  code: 'undecrypted',
  otherCodes: ['undecryptable'],
  severity: 'error',
  scope: 'kustomization',
  run(owner, earlier, _cluster, context) {
    const { build, objects, definition } = owner;
    const encrypted = objects.filter((each) => each.encrypted && !each.release);
    if (!build || encrypted.length === 0) return [];
    const decrypts = Boolean(stringAt(definition.object, ['spec', 'decryption', 'provider']));
    const undecryptable = decrypts ? remember(context.once(noBuilds), build, () => plainValues(build)) : [];
    return [
      ...encrypted.flatMap((each) => leftEncrypted(each, owner, decrypts)),
      ...undecryptable.map((fault) => ({
        ...fault,
        replaces: earlier.filter(({ code, at }) => code === 'clear-secret' && at.source.file === fault.at.source.file),
      })),
    ];
  },
};

function leftEncrypted(at: RenderedObject, owner: RenderedKustomization, decrypts: boolean): Fault[] {
  const { object, unknownPaths = [] } = at;
  if (optsOutOfDecryption(object)) return [];
  const hasBlock = valueAt(object, ['sops']) !== undefined;
  if (!decrypts && (hasBlock || isSecret(object))) {
    const isTolerated = builtInKind(object.apiVersion, object.kind) && !object.apiVersion.includes('.fluxcd.io/');
    const isRefused = hasBlock && !isTolerated;
    const effect = isRefused ? 'the server refuses its sops block' : 'the cluster gets the ciphertext';
    return [
      {
        severity: isRefused ? 'error' : 'warning',
        at,
        path: unknownPaths[0] ?? [],
        problem: `it is encrypted, but Kustomization ${nameOf(owner)} does not decrypt, so ${effect}`,
        hint: 'Set spec.decryption.provider to sops on the Kustomization.',
      },
    ];
  }
  const [path] = unknownPaths;
  if (object.kind !== 'ConfigMap' || !path || path[0] === 'sops') return [];
  return [
    {
      severity: 'warning',
      at,
      path,
      problem: `${fieldName(at, path)} stays SOPS ciphertext, since Flux decrypts no value of a ConfigMap by itself`,
      hint: 'Make it with a secretGenerator, whose inputs Flux decrypts, or encrypt a whole ConfigMap manifest.',
    },
  ];
}

/** Flux decrypts patches and generators' inputs as files, and an object as it is after the build. */
function plainValues({ inputs, artifact: { originTree: tree }, objects }: FluxBuild): Fault[] {
  const encryptedFiles = new Set<string>();
  const inFiles = [...inputs].flatMap((file): Fault[] => {
    const text = orNothing(() => (tree.kind(file) === 'file' ? readText(tree, file) : undefined));
    if (!text?.includes(CIPHERTEXT)) return [];
    encryptedFiles.add(file);
    return plainValuesIn(text).map(({ document, path, line }) => ({
      code: 'undecryptable',
      at: { source: { file, document, path, tree } },
      path: [],
      line,
      problem: `${formatPath(path)} ${PLAIN} the file`,
      hint: 'Take it out, and add it again with "sops edit". If it is a secret, rotate it: git keeps it.',
      sensitive: true,
      fold: file,
    }));
  });
  const isPatchedInClear = ({ source, patches = [] }: RenderedObject): boolean =>
    patches.length > 0 &&
    !patches.some(({ file }) => encryptedFiles.has(file)) &&
    !inFiles.some(({ at }) => at.source.file === source.file);
  const patched = objects.filter(
    (each) => each.encrypted && isPatchedInClear(each) && !optsOutOfDecryption(each.object),
  );
  const inPatches = patched.flatMap((at) =>
    plainPaths(at.object).map(
      (path): Fault => ({
        code: 'undecryptable',
        at,
        path,
        problem: `${fieldName(at, path)} ${PLAIN} the patched object`,
        hint: 'Put the value in the encrypted file, or in an object of its own.',
        sensitive: true,
      }),
    ),
  );
  return [...inFiles, ...inPatches];
}

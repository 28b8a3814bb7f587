import { listAt, stringAt } from '../../base/data.js';
import type { RenderedKustomization } from '../../cluster/model.js';
import type { Fault, KustomizationRule } from '../rule.js';

/** Flux substitutes after kustomize has run, and kustomize does not know an image that still holds a `${...}`. */
export const imageEntries: KustomizationRule = {
  code: 'image-not-replaced',
  severity: 'warning',
  scope: 'kustomization',
  run: (owner) =>
    listAt(owner.definition.object, ['spec', 'images']).flatMap((entry, index) => missedBy(entry, index, owner)),
};

function missedBy(entry: unknown, index: number, { definition, objects }: RenderedKustomization): Fault[] {
  const [name, newName, newTag, digest] = ['name', 'newName', 'newTag', 'digest'].map((key) => stringAt(entry, [key]));
  const isLeft = (image = ''): boolean =>
    (image === name || image.startsWith(`${name}:`) || image.startsWith(`${name}@`)) &&
    ((newName !== undefined && newName !== name) ||
      [newTag, digest].some((asked) => asked !== undefined && !asked.includes('${') && !image.includes(asked)));
  const missed = objects
    .flatMap(({ object, substitution }) =>
      (substitution?.fields ?? []).filter(({ path }) => isContainerImage(path) && isLeft(stringAt(object, path))),
    )
    .at(0);
  if (!missed) return [];
  const remedy = missed.text.startsWith(`${name}:`) ? `Write the name as the pattern "${name}(:.*)?", or set` : 'Set';
  return [
    {
      at: definition,
      path: ['spec', 'images', index, 'name'],
      problem: `this entry does not replace ${missed.text}`,
      hint: `kustomize looks for the image before Flux fills in its variables. ${remedy} the image through its variables.`,
    },
  ];
}

function isContainerImage(path: readonly unknown[]): boolean {
  return path.at(-1) === 'image' && (path.at(-3) === 'containers' || path.at(-3) === 'initContainers');
}

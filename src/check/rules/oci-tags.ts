import { stringAt, valueAt } from '../../base/data.js';
import type { ObjectRule } from '../rule.js';

const REF = ['spec', 'ref'];

/** `TAG@sha256:...` as an OCIRepository's tag, which is how images are pinned elsewhere. */
export const ociTags: ObjectRule = {
  code: 'tag-with-digest',
  severity: 'error',
  scope: 'object',
  run({ rendered }) {
    const { object } = rendered;
    if (object.kind !== 'OCIRepository' || !object.apiVersion.startsWith('source.toolkit.fluxcd.io/')) return [];
    const isOverruled = ['digest', 'semver'].some((field) => valueAt(object, [...REF, field]));
    if (isOverruled || !/@\w+:/.test(stringAt(object, [...REF, 'tag']) ?? '')) return [];
    return [
      {
        at: rendered,
        path: [...REF, 'tag'],
        problem: 'spec.ref.tag holds a digest, and source-controller looks for a tag of that whole name',
        hint: 'Move what follows the "@" to spec.ref.digest.',
      },
    ];
  },
};

import { samePath } from '../fields.js';
import type { ObjectRule } from '../rule.js';

/** One label that is not text makes Flux apply the object with none of its own, and say nothing. */
export const labels: ObjectRule = {
  code: 'labels-dropped',
  severity: 'warning',
  scope: 'object',
  run({ rendered }) {
    const { unreadableLabel: key, substitution } = rendered;
    if (key === undefined) return [];
    const path = ['metadata', 'labels', key];
    const isSubstituted = substitution?.fields.some((field) => samePath(field.path, path));
    return [
      {
        at: rendered,
        path,
        problem: `the value of the label ${key} is not a string, so Flux drops all the object's labels`,
        hint: isSubstituted
          ? `Flux drops the quotes around a variable. To keep a string, write '\${_q:="}\${NAME}\${_q:="}'.`
          : 'Put the value in quotes.',
      },
    ];
  },
};

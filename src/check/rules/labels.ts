import type { ObjectRule } from '../rule.js';

/** One label that is not text makes Flux apply the object with none of its own, and say nothing. */
export const labels: ObjectRule = {
  code: 'labels-dropped',
  severity: 'warning',
  scope: 'object',
  run({ rendered }) {
    const { unreadableLabel: key, substitution } = rendered;
    if (key === undefined) return [];
    const isSubstituted = substitution?.fields.some(({ path }) => path.join('\n') === `metadata\nlabels\n${key}`);
    return [
      {
        at: rendered,
        path: ['metadata', 'labels', key],
        problem: `the value of the label ${key} is not a string, so Flux drops all the object's labels`,
        hint: isSubstituted
          ? `Flux drops the quotes around a variable. To keep a string, write '\${_q:="}\${NAME}\${_q:="}'.`
          : 'Put the value in quotes.',
      },
    ];
  },
};

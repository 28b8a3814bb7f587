// Where variables come from, and what substitution makes of them.
import { applies, configMap, marked, SPEC_FIRST, sample, scenario, secret, start, step } from './parts.js';

const FILE = 'apps/it.yaml';
const SETTINGS = 'clusters/lab/settings.yaml';
const postBuild = (fields) => applies('apps', { ...SPEC_FIRST, postBuild: fields });
const giving = (substitute) => postBuild({ substitute });
const from = (name, more) => ({ kind: 'ConfigMap', name, ...more });
const texts = (...expressions) =>
  configMap('it', Object.fromEntries(expressions.map((text, index) => [`k${index}`, `is ${text} here`])));

export const VARIABLES = [
  scenario('variable-expressions', [
    start({
      ...giving({ A: 'alpha.beta.gamma', UP: 'LOUD', EMPTY: '', WIDE: 'größe' }),
      [FILE]: texts('${A}', '$A', '$(A)', '$$', '$${A}', '$$$$', 'a$', '${A}${UP}'),
    }),
    step('defaults', {
      [FILE]: texts(
        '${EMPTY:=x}',
        '${EMPTY=x}',
        '${EMPTY:-x}',
        '${EMPTY:+x}',
        '${EMPTY:?x}',
        '${A:=x}',
        '${A:+x}',
        '${NONE:=x}',
        '${NONE:-${UP}}',
      ),
    }),
    step('lengths and slices', {
      [FILE]: texts('${#A}', '${#WIDE}', '${A:1:3}', '${A:6}', '${A:6:99}', '${WIDE:0:4}'),
    }),
    step('case', { [FILE]: texts('${A^}', '${A^^}', '${UP,}', '${UP,,}', '${WIDE^^}') }),
    step('prefixes and suffixes', {
      [FILE]: texts('${A#*.}', '${A##*.}', '${A%.*}', '${A%%.*}', '${A#x}', '${A#[ab]l?}'),
    }),
    step('replacements', {
      [FILE]: texts('${A/a/o}', '${A//a/o}', '${A/#alpha/o}', '${A/%gamma/o}', '${A//./-}', '${A/a*/o}'),
    }),
    step('an expression with no end', { [FILE]: texts('${A') }, { error: 'substitution-failed' }),
  ]),
  scenario('variable-types', [
    start(
      {
        ...giving({
          PORT: '4410',
          VERSION: '1.20',
          OCTAL: '010',
          YES: 'yes',
          ON: 'on',
          LIST: '[a, b]',
          Q: '"',
          LINES: 'a\nb',
        }),
        [FILE]: sample('it', [
          ...['PORT', 'VERSION', 'OCTAL', 'YES', 'ON'].map((name) => `is${name}: "\${${name}}"`),
          'list: ${LIST}',
          'needed: "*.${PORT}"',
          'quoted: ${Q}${PORT}${Q}',
          'lines: ${LINES}',
          'key-${PORT}: a',
        ]),
      },
      { error: 'type-change', harmful: true },
    ),
    step('a number where text must be', { [FILE]: configMap('it', { a: '${PORT}' }) }),
    step(
      'a value that breaks the YAML',
      { ...giving({ BAD: 'a: b: c' }), [FILE]: configMap('it', { a: '${BAD}' }) },
      { error: 'substitution-failed' },
    ),
  ]),
  scenario('variable-undefined', [
    start(giving({ A: 'alpha' })),
    step('inside text', { [FILE]: texts('${NONE}') }),
    step('as a whole value', { [FILE]: sample('it', ['gone: "${NONE}"', 'kept: a']) }),
    step('as a whole name', { [FILE]: configMap('${NONE}') }, { harmful: true }),
  ]),
  scenario('variable-sources', [
    start({
      [SETTINGS]: [
        configMap('first', { A: 'first', B: 'first', C: 'first' }),
        configMap('second', { B: 'second', C: 'second' }),
        secret('hidden', { D: 'a-hidden-value' }),
      ],
      ...postBuild({
        substitute: { C: 'inline' },
        substituteFrom: [
          from('first'),
          from('second'),
          from('hidden', { kind: 'Secret' }),
          from('absent', { optional: true }),
        ],
      }),
      [FILE]: texts('${A}', '${B}', '${C}', '${D}'),
    }),
    step('change only the ConfigMap', {
      [SETTINGS]: [
        configMap('first', { A: 'changed' }),
        configMap('second', { B: 'second' }),
        secret('hidden', { D: 'a-hidden-value' }),
      ],
    }),
    step(
      'a key that is no name',
      {
        [SETTINGS]: [
          configMap('first', { A: 'changed', 'not-a-name': 'x' }),
          configMap('second', { B: 'second' }),
          secret('hidden', { D: 'a-hidden-value' }),
        ],
      },
      { error: 'invalid-variable-name' },
    ),
  ]),
  scenario('variable-source-missing', [
    start({}),
    step('name it', postBuild({ substituteFrom: [from('absent')] }), { warning: 'unknown-variables' }),
  ]),
  scenario('variable-source-in-own-output', [
    start({
      'apps/settings.yaml': configMap('settings', { A: 'one' }),
      ...postBuild({ substituteFrom: [from('settings', { optional: true })] }),
      [FILE]: texts('${A}'),
    }),
    step('change it', { 'apps/settings.yaml': configMap('settings', { A: 'two' }) }),
  ]),
  scenario('variables-none', [
    start({ ...postBuild({ substituteFrom: [from('absent', { optional: true })] }), [FILE]: texts('${A:=x}', '$$') }),
    step('give one', giving({ OTHER: 'y' })),
    step('opt out', {
      [FILE]: [
        configMap(marked('it', { substitute: 'disabled' }), { a: '${OTHER}' }),
        configMap(marked('label', { substitute: 'disabled' }, 'labels'), { a: '${OTHER}' }),
      ],
    }),
  ]),
  scenario(
    'variables-always',
    [start({ ...postBuild({ substituteStrategy: 'Always' }), [FILE]: texts('${A:=x}', '$$') })],
    { since: '2.9' },
  ),
];

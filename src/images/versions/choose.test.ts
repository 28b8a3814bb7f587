import { expect, it } from 'vitest';
import { parseVersion } from '../../oci/version.js';
import { chooseVersion } from './choose.js';

const TAGS =
  `latest 1 2 20240101 1.9 1.10 2.0 1.2.2 1.2.3 1.2.10 1.9.0 1.10.0 1.11.0-rc.1 2.0.0 3.0.0-beta.1 v1.50.0 v1.2.3
  1.2.3-alpine 1.4.0-alpine 1.5.0-alpine3.20 1.2.3.4 1.2.3.10 1.2.3-ls99 1.2.3-ls100 9f8e7d6 sha256-abc.sig`.split(
    /\s+/,
  );

it.each([
  ['1.2.3', {}, '1.10.0', '2.0.0'],
  ['1.2.3', { step: 'patch' }, '1.2.10', '2.0.0'],
  ['1.2.3', { step: 'major' }, '2.0.0', '2.0.0'],
  ['v1.2.3', {}, 'v1.50.0', 'v1.50.0'],
  ['1.9', {}, '1.10', '2.0'],
  ['1', {}, '1', '2'],
  ['1.2.3.4', { step: 'patch' }, '1.2.3.10', '1.2.3.10'],
  ['1.2.3-alpine', {}, '1.4.0-alpine', '1.4.0-alpine'],
  ['1.2.3-alpine', { constraint: '^1.2' }, '1.4.0-alpine', '1.4.0-alpine'],
  ['1.9.0-rc.1', { step: 'patch' }, '1.9.0', '2.0.0'],
  ['5.0.0', { step: 'major' }, '5.0.0', '5.0.0'],
  ['1.2.3', { constraint: '>=1.2, !=1.10.0' }, '1.9.0', '2.0.0'],
  ['1.2.3', { constraint: '<2', step: 'major' }, '1.10.0', '2.0.0'],
  ['1.2.3', { constraint: '<1.2.3' }, '1.2.3', '2.0.0'],
  ['1.2.3', { includePrerelease: true }, '1.11.0-rc.1', '3.0.0-beta.1'],
  ['1.2.3-ls99', { tagPattern: '-ls\\d+$' }, '1.2.3-ls100', '1.2.3-ls100'],
  ['1.2.3-alpine', { tagPattern: 'alpine' }, '1.5.0-alpine3.20', '1.5.0-alpine3.20'],
  ['1.2.3+a', { isChart: true }, 'v1.50.0', '2.0.0'],
])('from %s with %j allows %s, of %s', (current, options, allowed, latest) => {
  expect(chooseVersion(parseVersion(current), TAGS, { step: 'minor', ...options })).toEqual({ allowed, latest });
});

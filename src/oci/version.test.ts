import { describe, expect, it } from 'vitest';
import { parseVersion, versionStep } from './version.js';

describe('versions', () => {
  it.each([
    ['v1.2.3-rc.1-alpine', 'v', [1, 2, 3], 'rc.1', '-alpine'],
    ['4.0.19.3001', '', [4, 0, 19, 3001], '', ''],
    ['3.13.0b2', '', [3, 13, 0], 'b2', ''],
    ['16-bookworm', '', [16], '', '-bookworm'],
    ['2.1-devel', '', [2, 1], '', '-devel'],
    ['release-2.1', 'release-', [2, 1], '', ''],
    ['2.7.3.Final', '', [2, 7, 3], '', '.Final'],
  ])('takes %s apart', (text, prefix, numbers, prerelease, variant) => {
    expect(parseVersion(text)).toEqual({ text, prefix, numbers, prerelease, variant });
  });

  it.each(['latest', '3f2a9c1', '1234e56', 'main-3f2a9c1', 'sha-1234567', 'sha256-00.sig', '1.2.3.sig', ''])(
    'gives %j no order',
    (text) => expect(parseVersion(text)).toBeUndefined(),
  );

  it.each([
    ['1.9.0', '1.10.0', 'minor'],
    ['v1.9.0', '2.0.0-alpine', 'major'],
    ['1.2.3.4', '1.2.3.5', 'patch'],
    ['1.0.0-rc9', '1.0.0-rc10', 'patch'],
    ['1.0.0', '1.0.0-rc.1', 'downgrade'],
    ['1.10', '1.9.7', 'downgrade'],
    ['1.2.3', '1.2', undefined],
    ['1.2.3', '1.2.3-alpine', undefined],
    ['1.2.3', 'latest', undefined],
    ['pr-2399-4c1d2aa-20250101120000', 'prod-0e6e22b-20250102120000', undefined],
    ['prod-9e6e22b-20250101', 'prod-0e6e22b-20250102', undefined],
    ['prod-7654321-20250101', 'prod-1234567-20250102', undefined],
    ['main-7654321', 'main-1234567', undefined],
    ['pr-12', 'pr-11', undefined],
    ['test-12', 'prod-11', undefined],
    ['20240101', '16', undefined],
    ['20240202-4c1d2aa', '20240101-9e6e22b', 'downgrade'],
    ['16-bookworm', '15-bullseye', 'downgrade'],
    ['1.3.0-4c1d2aa', '1.2.0-9e6e22b', 'downgrade'],
    ['2.1.0_up8', '2.0.0_up9', 'downgrade'],
  ])('calls %s to %s %s', (from, to, step) => {
    expect(versionStep(from, to)).toBe(step);
  });
});

import { describe, expect, it } from 'vitest';
import { lacks } from '../../test/support/programs.js';
import { memoryTree } from '../workspace/tree/memory.js';
import { createKustomizer } from './kustomizer.js';

const LOCAL = 'annotations: {config.kubernetes.io/local-config: "true"}';
const copy = (name, fieldPath, more = '', kind = 'Secret') =>
  `{source: {kind: ${kind}, name: ${name}, fieldPath: "${fieldPath}"${more}}, targets: [{select: {kind: Pod}, fieldPaths: [spec.hostname]}]}`;
const FILES = {
  'all.yaml': `{apiVersion: v1, kind: Pod, metadata: {name: web-4711}, spec: {hostname: a, subdomain: s-4711, containers: [{name: c, args: ["-p$(PIN)"]}]}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: login}, data: {pin: "4711"}}
---
apiVersion: v1
kind: Secret
metadata: {name: login}
stringData: {pin: "4711", a.url: "db:open"}
---
apiVersion: v1
kind: Secret
metadata: {name: kept-out, ${LOCAL}}
stringData: {pin: sesame}
`,
  'copy.yaml': `- ${copy('login', 'stringData.pin')}`,
  'plugin.yaml': `apiVersion: builtin\nkind: ReplacementTransformer\nmetadata: {name: a}\nreplacements: [{path: copy.yaml}]`,
};
const HOSTNAME = [['spec', 'hostname']];

describe.skipIf(lacks('kustomize'))("a Secret's value that the real kustomize copies", () => {
  it.each([
    [`replacements: [${copy('login', 'stringData.pin')}]`, HOSTNAME],
    [`replacements: [${copy('login', 'stringData.[a.url]', ', options: {delimiter: ":", index: 1}')}]`, HOSTNAME],
    [`replacements: [${copy('kept-out', 'stringData.pin')}]`, HOSTNAME],
    [
      `secretGenerator: [{name: made, literals: [a=b], options: {${LOCAL}}}]\nreplacements: [${copy('made', 'data.a')}]`,
      HOSTNAME,
    ],
    ['replacements: [{path: copy.yaml}]', HOSTNAME],
    ['transformers: [plugin.yaml]', HOSTNAME],
    [
      'vars: [{name: PIN, objref: {apiVersion: v1, kind: Secret, name: login}, fieldref: {fieldPath: stringData.pin}}]',
      [['spec', 'containers', 0, 'args', 0]],
    ],
    [`replacements: [${copy('login', 'metadata.name')}]`, undefined],
    [`replacements: [${copy('login', 'data.pin', '', 'ConfigMap')}]`, undefined],
  ])('is marked where it went, and nowhere else: %s', (settings, paths) => {
    const tree = memoryTree({ ...FILES, 'kustomization.yaml': `resources: [all.yaml]\nnameSuffix: -x\n${settings}` });
    const { resources, diagnostics } = createKustomizer(tree, { engine: 'kustomize' }).build('.');
    expect(diagnostics).toEqual([]);
    expect(resources.map(({ secretPaths }) => secretPaths)).toEqual([paths, undefined, undefined]);
  });
});

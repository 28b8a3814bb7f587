# Written by `npm run conformance:record`. Do not edit.
inputs: 7056d5efa8d8
runs:
  - versions:
      - flux: 2.8.8
        source-controller: 1.8.0
        kustomize-controller: 1.8.5
        helm-controller: 1.5.5
        source-watcher: 2.1.0
        flux-operator: 0.58.0
      - flux: 2.9.4
        source-controller: 1.9.1
        kustomize-controller: 1.9.4
        helm-controller: 1.6.2
        source-watcher: 2.2.1
        flux-operator: 0.58.0
    steps:
      - step: start
        objects:
          ConfigMap/keep: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: ConfigMap, data: {a: one}, metadata: {name: keep, namespace: variable-types, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: variable-types}}}}
          GitRepository/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, metadata: {name: flux-system, namespace: variable-types, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: variable-types}}, spec: {interval: 10h, ref: {branch: main}, url: http://SERVER/git/variable-types}}}
          Kustomization/apps: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: apps, namespace: variable-types, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: variable-types}}, spec: {dependsOn: [{name: flux-system}], interval: 10h, path: ./apps, postBuild: {substitute: {LINES: "a\nb", LIST: '[a, b]', OCTAL: '010', 'ON': 'on', PORT: '4410', Q: '"', VERSION: '1.20', 'YES': 'yes'}}, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
          Kustomization/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: flux-system, namespace: variable-types, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: variable-types}}, spec: {interval: 10h, path: ./clusters/lab, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
          Sample/it: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: example.com/v1, kind: Sample, metadata: {name: it, namespace: variable-types, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: variable-types}}, spec: {isOCTAL: 8, isON: true, isPORT: 4410, isVERSION: 1.2, isYES: true, key-4410: a, lines: ab, list: [a, b], needed: '*.4410', quoted: '4410'}}}
      - step: a number where text must be
        refused:
          Kustomization/apps: 'ReconciliationFailed: ConfigMap/variable-types/it dry-run failed: failed to create typed patch object (variable-types/it; /v1, Kind=ConfigMap): .data.a: expected string, got &value.valueUnstructured{Value:4410}'
        objects: {}
      - step: a value that breaks the YAML
        refused:
          Kustomization/apps: 'BuildFailed: post build failed for ''ConfigMap.v1.[noGrp]/it'': envsubst error: YAMLToJSON: yaml: line 3: mapping values are not allowed in this context'
        objects:
          Kustomization/apps: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: apps, namespace: variable-types, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: variable-types}}, spec: {dependsOn: [{name: flux-system}], interval: 10h, path: ./apps, postBuild: {substitute: {BAD: 'a: b: c'}}, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}

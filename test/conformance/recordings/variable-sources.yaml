# Written by `npm run conformance:record`. Do not edit.
inputs: 2206c939b5e1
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
          ConfigMap/first: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: v1, kind: ConfigMap, data: {A: first, B: first, C: first}, metadata: {name: first, namespace: variable-sources, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: variable-sources}}}}
          ConfigMap/it: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: ConfigMap, data: {k0: is first here, k1: is second here, k2: is inline here, k3: is a-hidden-value here}, metadata: {name: it, namespace: variable-sources, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: variable-sources}}}}
          ConfigMap/keep: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: ConfigMap, data: {a: one}, metadata: {name: keep, namespace: variable-sources, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: variable-sources}}}}
          ConfigMap/second: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: v1, kind: ConfigMap, data: {B: second, C: second}, metadata: {name: second, namespace: variable-sources, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: variable-sources}}}}
          GitRepository/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, metadata: {name: flux-system, namespace: variable-sources, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: variable-sources}}, spec: {interval: 10h, ref: {branch: main}, url: http://SERVER/git/variable-sources}}}
          Kustomization/apps: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: apps, namespace: variable-sources, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: variable-sources}}, spec: {dependsOn: [{name: flux-system}], interval: 10h, path: ./apps, postBuild: {substitute: {C: inline}, substituteFrom: [{kind: ConfigMap, name: first, optional: false}, {kind: ConfigMap, name: second, optional: false}, {kind: Secret, name: hidden, optional: false}, {kind: ConfigMap, name: absent, optional: true}]}, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
          Kustomization/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: flux-system, namespace: variable-sources, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: variable-sources}}, spec: {interval: 10h, path: ./clusters/lab, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
          Secret/hidden: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: v1, kind: Secret, data: {D: YS1oaWRkZW4tdmFsdWU=}, metadata: {name: hidden, namespace: variable-sources, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: variable-sources}}}}
      - step: change only the ConfigMap
        objects:
          ConfigMap/first: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: v1, kind: ConfigMap, data: {A: changed}, metadata: {name: first, namespace: variable-sources, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: variable-sources}}}}
          ConfigMap/it: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: ConfigMap, data: {k0: is changed here, k1: is second here, k2: is inline here, k3: is a-hidden-value here}, metadata: {name: it, namespace: variable-sources, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: variable-sources}}}}
          ConfigMap/second: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: v1, kind: ConfigMap, data: {B: second}, metadata: {name: second, namespace: variable-sources, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: variable-sources}}}}
      - step: a key that is no name
        refused:
          Kustomization/apps: 'BuildFailed: post build failed for ''ConfigMap.v1.[noGrp]/it'': envsubst error: ''not-a-name'' var name is invalid, must match ''^[_[:alpha:]][_[:alpha:][:digit:]]*$'''
        objects:
          ConfigMap/first: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: v1, kind: ConfigMap, data: {A: changed, not-a-name: x}, metadata: {name: first, namespace: variable-sources, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: variable-sources}}}}

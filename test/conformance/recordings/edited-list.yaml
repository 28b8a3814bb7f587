# Written by `npm run conformance:record`. Do not edit.
inputs: 6ef6cca74c91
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
          ConfigMap/a-keep-a: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: ConfigMap, data: {a: one, component: first, patch: file}, metadata: {name: a-keep-a, namespace: edited-list, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: edited-list}}}}
          GitRepository/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, metadata: {name: flux-system, namespace: edited-list, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: edited-list}}, spec: {interval: 10h, ref: {branch: main}, url: http://SERVER/git/edited-list}}}
          Kustomization/apps: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: apps, namespace: edited-list, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: edited-list}}, spec: {dependsOn: [{name: flux-system}], interval: 10h, path: ./apps, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
          Kustomization/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: flux-system, namespace: edited-list, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: edited-list}}, spec: {interval: 10h, path: ./clusters/lab, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
      - step: add patches and components
        objects:
          ConfigMap/a-keep-a: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: ConfigMap, data: {a: one, component: second, patch: spec}, metadata: {name: a-keep-a, namespace: edited-list, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: edited-list}}}}
          Kustomization/apps: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: apps, namespace: edited-list, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: edited-list}}, spec: {components: [../second], dependsOn: [{name: flux-system}], interval: 10h, patches: [{patch: "- {op: add, path: /data/patch, value: spec}\n", target: {kind: ConfigMap, name: keep}}], path: ./apps, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
      - step: set a prefix and a suffix
        objects:
          ConfigMap/a-keep-a: null
          ConfigMap/b-keep-b: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: ConfigMap, data: {a: one, component: first, patch: file}, metadata: {name: b-keep-b, namespace: edited-list, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: edited-list}}}}
          Kustomization/apps: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: apps, namespace: edited-list, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: edited-list}}, spec: {dependsOn: [{name: flux-system}], interval: 10h, namePrefix: b-, nameSuffix: '-b', path: ./apps, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
      - step: name a missing component that may be ignored
        objects:
          ConfigMap/a-keep-a: {uid: 2, owners: [Kustomization/apps], held: {apiVersion: v1, kind: ConfigMap, data: {a: one, component: second, patch: file}, metadata: {name: a-keep-a, namespace: edited-list, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: edited-list}}}}
          ConfigMap/b-keep-b: null
          Kustomization/apps: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: apps, namespace: edited-list, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: edited-list}}, spec: {components: [../missing, ../second], dependsOn: [{name: flux-system}], ignoreMissingComponents: true, interval: 10h, path: ./apps, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
      - step: name a missing component
        refused:
          Kustomization/apps: 'BuildFailed: kustomize build failed: accumulating components: loader.New "must build at directory: not a valid directory: evalsymlink failure on ''/missing'' : lstat /missing: no such file or directory"'
        objects:
          Kustomization/apps: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: apps, namespace: edited-list, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: edited-list}}, spec: {components: [../missing], dependsOn: [{name: flux-system}], interval: 10h, path: ./apps, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}

# Written by `npm run conformance:record`. Do not edit.
inputs: c23884598d3a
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
          ConfigMap/keep: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: ConfigMap, data: {a: one}, metadata: {name: keep, namespace: deleted-with-namespace, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: deleted-with-namespace}}}}
          GitRepository/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, metadata: {name: flux-system, namespace: deleted-with-namespace, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: deleted-with-namespace}}, spec: {interval: 10h, ref: {branch: main}, url: http://SERVER/git/deleted-with-namespace}}}
          Kustomization/apps: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: apps, namespace: deleted-with-namespace, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: deleted-with-namespace}}, spec: {interval: 10h, path: ./apps, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
          Kustomization/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: flux-system, namespace: deleted-with-namespace, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: deleted-with-namespace}}, spec: {interval: 10h, path: ./clusters/lab, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
          Namespace/deleted-with-namespace--team: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: Namespace, metadata: {name: deleted-with-namespace--team, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: deleted-with-namespace}}, spec: {finalizers: [kubernetes]}}}
          PersistentVolumeClaim/deleted-with-namespace--team/data: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data, namespace: deleted-with-namespace--team, annotations: {kustomize.toolkit.fluxcd.io/prune: disabled}, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: deleted-with-namespace}}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}}
      - step: remove both
        objects:
          Namespace/deleted-with-namespace--team: null
          PersistentVolumeClaim/deleted-with-namespace--team/data: null

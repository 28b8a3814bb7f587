# Written by `npm run conformance:record`. Do not edit.
inputs: d7cbc1596d44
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
          ConfigMap/keep: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: ConfigMap, data: {a: one}, metadata: {name: keep, namespace: deleted-with-kustomization, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: deleted-with-kustomization}}}}
          GitRepository/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, metadata: {name: flux-system, namespace: deleted-with-kustomization, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: deleted-with-kustomization}}, spec: {interval: 10h, ref: {branch: main}, url: http://SERVER/git/deleted-with-kustomization}}}
          Kustomization/apps: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: apps, namespace: deleted-with-kustomization, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: deleted-with-kustomization}}, spec: {interval: 10h, path: ./apps, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
          Kustomization/deleted-with-kustomization--team/child: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: child, namespace: deleted-with-kustomization--team, annotations: {kustomize.toolkit.fluxcd.io/prune: disabled}, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: deleted-with-kustomization}}, spec: {interval: 10h, path: ./child, prune: true, sourceRef: {kind: GitRepository, name: flux-system, namespace: deleted-with-kustomization}}}}
          Kustomization/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: flux-system, namespace: deleted-with-kustomization, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: deleted-with-kustomization}}, spec: {interval: 10h, path: ./clusters/lab, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
          Namespace/deleted-with-kustomization--team: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: Namespace, metadata: {name: deleted-with-kustomization--team, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: deleted-with-kustomization}}, spec: {finalizers: [kubernetes]}}}
          PersistentVolumeClaim/data: {uid: 1, owners: [Kustomization/deleted-with-kustomization--team/child], held: {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data, namespace: deleted-with-kustomization, labels: {kustomize.toolkit.fluxcd.io/name: child, kustomize.toolkit.fluxcd.io/namespace: deleted-with-kustomization--team}}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}}
      - step: remove the namespace of a protected Kustomization
        objects:
          Kustomization/deleted-with-kustomization--team/child: null
          Namespace/deleted-with-kustomization--team: null
          PersistentVolumeClaim/data: null

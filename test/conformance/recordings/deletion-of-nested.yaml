# Written by `npm run conformance:record`. Do not edit.
inputs: ee107d1b7416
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
          ConfigMap/keep: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: ConfigMap, data: {a: one}, metadata: {name: keep, namespace: deletion-of-nested, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: deletion-of-nested}}}}
          GitRepository/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, metadata: {name: flux-system, namespace: deletion-of-nested, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: deletion-of-nested}}, spec: {interval: 10h, ref: {branch: main}, url: http://SERVER/git/deletion-of-nested}}}
          Kustomization/apps: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: apps, namespace: deletion-of-nested, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: deletion-of-nested}}, spec: {interval: 10h, path: ./apps, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
          Kustomization/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: flux-system, namespace: deletion-of-nested, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: deletion-of-nested}}, spec: {interval: 10h, path: ./clusters/lab, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
          Kustomization/kept: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: kept, namespace: deletion-of-nested, annotations: {kustomize.toolkit.fluxcd.io/prune: disabled}, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: deletion-of-nested}}, spec: {interval: 10h, path: ./kept, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
          Kustomization/lost: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: lost, namespace: deletion-of-nested, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: deletion-of-nested}}, spec: {interval: 10h, path: ./lost, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
          PersistentVolumeClaim/kept: {uid: 1, owners: [Kustomization/kept], held: {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: kept, namespace: deletion-of-nested, labels: {kustomize.toolkit.fluxcd.io/name: kept, kustomize.toolkit.fluxcd.io/namespace: deletion-of-nested}}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}}
          PersistentVolumeClaim/lost: {uid: 1, owners: [Kustomization/lost], held: {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: lost, namespace: deletion-of-nested, labels: {kustomize.toolkit.fluxcd.io/name: lost, kustomize.toolkit.fluxcd.io/namespace: deletion-of-nested}}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}}
          PersistentVolumeClaim/protected: {uid: 1, owners: [Kustomization/lost], held: {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: protected, namespace: deletion-of-nested, annotations: {kustomize.toolkit.fluxcd.io/prune: disabled}, labels: {kustomize.toolkit.fluxcd.io/name: lost, kustomize.toolkit.fluxcd.io/namespace: deletion-of-nested}}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}}
      - step: delete the parent
        objects:
          ConfigMap/keep: null
          Kustomization/apps: null
          Kustomization/kept: {uid: 1, held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: kept, namespace: deletion-of-nested, annotations: {kustomize.toolkit.fluxcd.io/prune: disabled}, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: deletion-of-nested}}, spec: {interval: 10h, path: ./kept, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
          Kustomization/lost: null
          PersistentVolumeClaim/lost: null
          PersistentVolumeClaim/protected: {uid: 1, held: {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: protected, namespace: deletion-of-nested, annotations: {kustomize.toolkit.fluxcd.io/prune: disabled}, labels: {kustomize.toolkit.fluxcd.io/name: lost, kustomize.toolkit.fluxcd.io/namespace: deletion-of-nested}}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}}

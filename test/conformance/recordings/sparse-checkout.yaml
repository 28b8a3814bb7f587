# Written by `npm run conformance:record`. Do not edit.
inputs: 644d0ba04d0b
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
          ConfigMap/apps-web-2-b-yaml: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: ConfigMap, data: {a: one}, metadata: {name: apps-web-2-b-yaml, namespace: sparse-checkout, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: sparse-checkout}}}}
          ConfigMap/apps-web-a-yaml: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: ConfigMap, data: {a: one}, metadata: {name: apps-web-a-yaml, namespace: sparse-checkout, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: sparse-checkout}}}}
          ConfigMap/keep: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: ConfigMap, data: {a: one}, metadata: {name: keep, namespace: sparse-checkout, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: sparse-checkout}}}}
          GitRepository/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, metadata: {name: flux-system, namespace: sparse-checkout, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: sparse-checkout}}, spec: {interval: 10h, ref: {branch: main}, url: http://SERVER/git/sparse-checkout}}}
          Kustomization/apps: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: apps, namespace: sparse-checkout, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: sparse-checkout}}, spec: {interval: 10h, path: ./apps, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
          Kustomization/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: flux-system, namespace: sparse-checkout, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: sparse-checkout}}, spec: {interval: 10h, path: ./clusters/lab, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
          PersistentVolumeClaim/data: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data, namespace: sparse-checkout, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: sparse-checkout}}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}}
      - step: leave the claim out
        objects:
          ConfigMap/keep: null
          GitRepository/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, metadata: {name: flux-system, namespace: sparse-checkout, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: sparse-checkout}}, spec: {interval: 10h, ref: {branch: main}, sparseCheckout: [clusters, apps/web], url: http://SERVER/git/sparse-checkout}}}
          PersistentVolumeClaim/data: null
      - step: write the folders with dots and slashes
        objects:
          ConfigMap/apps-web-2-b-yaml: null
          GitRepository/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, metadata: {name: flux-system, namespace: sparse-checkout, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: sparse-checkout}}, spec: {interval: 10h, ref: {branch: main}, sparseCheckout: [./clusters/, ./apps/web/], url: http://SERVER/git/sparse-checkout}}}
      - step: name a folder that is not there
        refused:
          GitRepository/flux-system: 'GitOperationFailed: failed to sparse checkout directories : sparse checkout dir ''missing'' does not exist in repository: lstat /missing: no such file or directory'
        objects:
          GitRepository/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, metadata: {name: flux-system, namespace: sparse-checkout, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: sparse-checkout}}, spec: {interval: 10h, ref: {branch: main}, sparseCheckout: [clusters, apps/web, missing], url: http://SERVER/git/sparse-checkout}}}

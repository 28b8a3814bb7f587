# Written by `npm run conformance:record`. Do not edit.
inputs: 2c4255ceb75a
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
          ConfigMap/keep: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: ConfigMap, data: {a: one}, metadata: {name: keep, namespace: deleted-with-crd, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: deleted-with-crd}}}}
          CustomResourceDefinition/ledgers.deleted-with-crd.example.com: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: ledgers.deleted-with-crd.example.com, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: deleted-with-crd}}, spec: {group: deleted-with-crd.example.com, names: {kind: Ledger, plural: ledgers}, scope: Namespaced, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]}}}
          GitRepository/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, metadata: {name: flux-system, namespace: deleted-with-crd, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: deleted-with-crd}}, spec: {interval: 10h, ref: {branch: main}, url: http://SERVER/git/deleted-with-crd}}}
          Kustomization/apps: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: apps, namespace: deleted-with-crd, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: deleted-with-crd}}, spec: {interval: 10h, path: ./apps, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
          Kustomization/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: flux-system, namespace: deleted-with-crd, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: deleted-with-crd}}, spec: {interval: 10h, path: ./clusters/lab, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
          Ledger/books: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: deleted-with-crd.example.com/v1, kind: Ledger, metadata: {name: books, namespace: deleted-with-crd, annotations: {kustomize.toolkit.fluxcd.io/prune: disabled}, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: deleted-with-crd}}, spec: {pages: 3}}}
      - step: remove both
        objects:
          CustomResourceDefinition/ledgers.deleted-with-crd.example.com: null
          Ledger/books: null

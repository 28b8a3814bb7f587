# Written by `npm run conformance:record`. Do not edit.
inputs: b6b1fe28a2bc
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
          ConfigMap/keep: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: ConfigMap, data: {a: one}, metadata: {name: keep, namespace: nested-kustomizations, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: nested-kustomizations}}}}
          ConfigMap/x-it: {uid: 1, owners: [Kustomization/child], held: {apiVersion: v1, kind: ConfigMap, data: {a: gold}, metadata: {name: x-it, namespace: nested-kustomizations, labels: {kustomize.toolkit.fluxcd.io/name: child, kustomize.toolkit.fluxcd.io/namespace: nested-kustomizations}}}}
          GitRepository/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, metadata: {name: flux-system, namespace: nested-kustomizations, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: nested-kustomizations}}, spec: {interval: 10h, ref: {branch: main}, url: http://SERVER/git/nested-kustomizations}}}
          Kustomization/apps: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: apps, namespace: nested-kustomizations, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: nested-kustomizations}}, spec: {dependsOn: [{name: flux-system}], interval: 10h, patches: [{patch: "- {op: add, path: /spec/namePrefix, value: x-}\n", target: {kind: Kustomization}}], path: ./apps, postBuild: {substitute: {TIER: gold}}, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
          Kustomization/child: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: child, namespace: nested-kustomizations, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: nested-kustomizations}}, spec: {interval: 10h, namePrefix: x-, path: ./child, postBuild: {substitute: {LEVEL: gold}}, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
          Kustomization/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: flux-system, namespace: nested-kustomizations, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: nested-kustomizations}}, spec: {interval: 10h, path: ./clusters/lab, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}

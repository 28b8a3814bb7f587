# Written by `npm run conformance:record`. Do not edit.
inputs: c28b50fefafe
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
          ConfigMap/keep: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: ConfigMap, data: {a: one}, metadata: {name: keep, namespace: helm-capabilities, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: helm-capabilities}}}}
          ConfigMap/shown: {uid: 1, owners: [HelmRelease/web], manifest: {apiVersion: v1, data: {absent: 'false', custom: 'true', flux: 'true', group: 'true', kind: 'true', kubernetes: '34'}, kind: ConfigMap, metadata: {namespace: helm-capabilities, labels: {helm.toolkit.fluxcd.io/name: web, helm.toolkit.fluxcd.io/namespace: helm-capabilities}, name: shown}}, release: helm-capabilities/web#1, held: 4942d6ec19d6}
          CustomResourceDefinition/probes.helm-capabilities.example.com: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: probes.helm-capabilities.example.com, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: helm-capabilities}}, spec: {group: helm-capabilities.example.com, names: {kind: Probe, plural: probes}, scope: Namespaced, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]}}}
          GitRepository/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, metadata: {name: flux-system, namespace: helm-capabilities, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: helm-capabilities}}, spec: {interval: 10h, ref: {branch: main}, url: http://SERVER/git/helm-capabilities}}}
          HelmRelease/web: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: web, namespace: helm-capabilities, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: helm-capabilities}}, spec: {chart: {spec: {chart: ./charts/web, sourceRef: {kind: GitRepository, name: flux-system}}}, install: {disableWait: true}, interval: 10h, uninstall: {disableWait: true}, upgrade: {disableWait: true}}}}
          Kustomization/apps: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: apps, namespace: helm-capabilities, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: helm-capabilities}}, spec: {interval: 10h, path: ./apps, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
          Kustomization/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: flux-system, namespace: helm-capabilities, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: helm-capabilities}}, spec: {interval: 10h, path: ./clusters/lab, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
      - step: ask for a removed API
        objects:
          ConfigMap/shown: {uid: 1, owners: [HelmRelease/web], manifest: {apiVersion: v1, data: {removed: 'false'}, kind: ConfigMap, metadata: {namespace: helm-capabilities, labels: {helm.toolkit.fluxcd.io/name: web, helm.toolkit.fluxcd.io/namespace: helm-capabilities}, name: shown}}, release: helm-capabilities/web#1, held: 896445b9435c}

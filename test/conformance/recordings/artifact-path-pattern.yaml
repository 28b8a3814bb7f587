# Written by `npm run conformance:record`. Do not edit.
inputs: 4119b217d4ae
runs:
  - versions:
      - flux: 2.9.4
        source-controller: 1.9.1
        kustomize-controller: 1.9.4
        helm-controller: 1.6.2
        source-watcher: 2.2.1
        flux-operator: 0.58.0
    steps:
      - step: start
        objects:
          ArtifactGenerator/parts: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: source.extensions.fluxcd.io/v1beta1, kind: ArtifactGenerator, metadata: {name: parts, namespace: artifact-path-pattern, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: artifact-path-pattern}}, spec: {artifacts: [{copy: [{from: '@repo/services/{app}/**', to: '@artifact/'}], name: '{app}'}], pathPattern: '@repo/services/{app}', sources: [{alias: repo, kind: GitRepository, name: flux-system}]}}}
          ConfigMap/shop: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: ConfigMap, data: {a: one}, metadata: {name: shop, namespace: artifact-path-pattern, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: artifact-path-pattern}}}}
          GitRepository/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, metadata: {name: flux-system, namespace: artifact-path-pattern, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: artifact-path-pattern}}, spec: {interval: 10h, ref: {branch: main}, url: http://SERVER/git/artifact-path-pattern}}}
          Kustomization/apps: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: apps, namespace: artifact-path-pattern, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: artifact-path-pattern}}, spec: {interval: 10h, path: ./, prune: true, sourceRef: {kind: ExternalArtifact, name: shop}}}}
          Kustomization/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: flux-system, namespace: artifact-path-pattern, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: artifact-path-pattern}}, spec: {interval: 10h, path: ./clusters/lab, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
          PersistentVolumeClaim/data: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data, namespace: artifact-path-pattern, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: artifact-path-pattern}}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}}
      - step: remove the claim
        objects:
          PersistentVolumeClaim/data: null

# Written by `npm run conformance:record`. Do not edit.
inputs: a9c5cc1784d8
runs:
  - versions:
      - flux: 2.8.8
        source-controller: 1.8.0
        kustomize-controller: 1.8.5
        helm-controller: 1.5.5
        source-watcher: 2.1.0
        flux-operator: 0.58.0
    steps:
      - step: start
        objects:
          ArtifactGenerator/parts: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: source.extensions.fluxcd.io/v1beta1, kind: ArtifactGenerator, metadata: {name: parts, namespace: artifact-copy-edges, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: artifact-copy-edges}}, spec: {artifacts: [{copy: [{exclude: [drafts/**], from: '@repo/base/**', to: '@artifact/'}], name: bundle}], sources: [{alias: repo, kind: GitRepository, name: flux-system}]}}}
          ConfigMap/base-drafts-draft-yaml: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: ConfigMap, data: {a: one}, metadata: {name: base-drafts-draft-yaml, namespace: artifact-copy-edges, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: artifact-copy-edges}}}}
          ConfigMap/base-main-yaml: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: ConfigMap, data: {a: one}, metadata: {name: base-main-yaml, namespace: artifact-copy-edges, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: artifact-copy-edges}}}}
          GitRepository/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, metadata: {name: flux-system, namespace: artifact-copy-edges, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: artifact-copy-edges}}, spec: {interval: 10h, ref: {branch: main}, url: http://SERVER/git/artifact-copy-edges}}}
          Kustomization/apps: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: apps, namespace: artifact-copy-edges, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: artifact-copy-edges}}, spec: {interval: 10h, path: ./, prune: true, sourceRef: {kind: ExternalArtifact, name: bundle}}}}
          Kustomization/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: flux-system, namespace: artifact-copy-edges, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: artifact-copy-edges}}, spec: {interval: 10h, path: ./clusters/lab, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
      - step: exclude by the path in the source
        objects:
          ArtifactGenerator/parts: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: source.extensions.fluxcd.io/v1beta1, kind: ArtifactGenerator, metadata: {name: parts, namespace: artifact-copy-edges, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: artifact-copy-edges}}, spec: {artifacts: [{copy: [{exclude: [base/drafts/draft.yaml], from: '@repo/base/**', to: '@artifact/'}], name: bundle}], sources: [{alias: repo, kind: GitRepository, name: flux-system}]}}}
      - step: merge folders
        objects:
          ArtifactGenerator/parts: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: source.extensions.fluxcd.io/v1beta1, kind: ArtifactGenerator, metadata: {name: parts, namespace: artifact-copy-edges, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: artifact-copy-edges}}, spec: {artifacts: [{copy: [{from: '@repo/one/**', to: '@artifact/'}, {from: '@repo/two/**', strategy: Merge, to: '@artifact/'}], name: bundle}], sources: [{alias: repo, kind: GitRepository, name: flux-system}]}}}
          ConfigMap/base-drafts-draft-yaml: null
          ConfigMap/base-main-yaml: null
          ConfigMap/it: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: ConfigMap, data: {b: two}, metadata: {name: it, namespace: artifact-copy-edges, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: artifact-copy-edges}}}}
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
          ArtifactGenerator/parts: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: source.extensions.fluxcd.io/v1beta1, kind: ArtifactGenerator, metadata: {name: parts, namespace: artifact-copy-edges, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: artifact-copy-edges}}, spec: {artifacts: [{copy: [{exclude: [drafts/**], from: '@repo/base/**', to: '@artifact/'}], name: bundle}], sources: [{alias: repo, kind: GitRepository, name: flux-system}]}}}
          ConfigMap/base-main-yaml: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: ConfigMap, data: {a: one}, metadata: {name: base-main-yaml, namespace: artifact-copy-edges, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: artifact-copy-edges}}}}
          GitRepository/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, metadata: {name: flux-system, namespace: artifact-copy-edges, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: artifact-copy-edges}}, spec: {interval: 10h, ref: {branch: main}, url: http://SERVER/git/artifact-copy-edges}}}
          Kustomization/apps: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: apps, namespace: artifact-copy-edges, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: artifact-copy-edges}}, spec: {interval: 10h, path: ./, prune: true, sourceRef: {kind: ExternalArtifact, name: bundle}}}}
          Kustomization/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: flux-system, namespace: artifact-copy-edges, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: artifact-copy-edges}}, spec: {interval: 10h, path: ./clusters/lab, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
      - step: exclude by the path in the source
        objects:
          ArtifactGenerator/parts: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: source.extensions.fluxcd.io/v1beta1, kind: ArtifactGenerator, metadata: {name: parts, namespace: artifact-copy-edges, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: artifact-copy-edges}}, spec: {artifacts: [{copy: [{exclude: [base/drafts/draft.yaml], from: '@repo/base/**', to: '@artifact/'}], name: bundle}], sources: [{alias: repo, kind: GitRepository, name: flux-system}]}}}
      - step: merge folders
        objects:
          ArtifactGenerator/parts: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: source.extensions.fluxcd.io/v1beta1, kind: ArtifactGenerator, metadata: {name: parts, namespace: artifact-copy-edges, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: artifact-copy-edges}}, spec: {artifacts: [{copy: [{from: '@repo/one/**', to: '@artifact/'}, {from: '@repo/two/**', strategy: Merge, to: '@artifact/'}], name: bundle}], sources: [{alias: repo, kind: GitRepository, name: flux-system}]}}}
          ConfigMap/base-main-yaml: null
          ConfigMap/it: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: ConfigMap, data: {b: two}, metadata: {name: it, namespace: artifact-copy-edges, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: artifact-copy-edges}}}}

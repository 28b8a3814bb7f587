# Written by `npm run conformance:record`. Do not edit.
inputs: a9a5cd11c747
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
          ArtifactGenerator/parts: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: source.extensions.fluxcd.io/v1beta1, kind: ArtifactGenerator, metadata: {name: parts, namespace: artifact-copy, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: artifact-copy}}, spec: {artifacts: [{copy: [{from: '@repo/base/**', to: '@artifact/'}], name: bundle}], sources: [{alias: repo, kind: GitRepository, name: flux-system}]}}}
          ConfigMap/base-a-yaml: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: ConfigMap, data: {a: one}, metadata: {name: base-a-yaml, namespace: artifact-copy, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: artifact-copy}}}}
          ConfigMap/base-deep-b-yaml: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: ConfigMap, data: {a: one}, metadata: {name: base-deep-b-yaml, namespace: artifact-copy, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: artifact-copy}}}}
          ConfigMap/base-deep-skip-yaml: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: ConfigMap, data: {a: one}, metadata: {name: base-deep-skip-yaml, namespace: artifact-copy, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: artifact-copy}}}}
          GitRepository/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, metadata: {name: flux-system, namespace: artifact-copy, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: artifact-copy}}, spec: {interval: 10h, ref: {branch: main}, url: http://SERVER/git/artifact-copy}}}
          Kustomization/apps: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: apps, namespace: artifact-copy, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: artifact-copy}}, spec: {interval: 10h, path: ./, prune: true, sourceRef: {kind: ExternalArtifact, name: bundle}}}}
          Kustomization/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: flux-system, namespace: artifact-copy, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: artifact-copy}}, spec: {interval: 10h, path: ./clusters/lab, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
      - step: exclude a file, and add one
        objects:
          ArtifactGenerator/parts: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: source.extensions.fluxcd.io/v1beta1, kind: ArtifactGenerator, metadata: {name: parts, namespace: artifact-copy, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: artifact-copy}}, spec: {artifacts: [{copy: [{exclude: ['**/skip.yaml'], from: '@repo/base/**', to: '@artifact/'}, {from: '@repo/extra/c.yaml', to: '@artifact/'}], name: bundle}], sources: [{alias: repo, kind: GitRepository, name: flux-system}]}}}
          ConfigMap/base-deep-skip-yaml: null
          ConfigMap/extra-c-yaml: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: ConfigMap, data: {a: one}, metadata: {name: extra-c-yaml, namespace: artifact-copy, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: artifact-copy}}}}
      - step: merge one file into another
        objects:
          ArtifactGenerator/parts: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: source.extensions.fluxcd.io/v1beta1, kind: ArtifactGenerator, metadata: {name: parts, namespace: artifact-copy, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: artifact-copy}}, spec: {artifacts: [{copy: [{from: '@repo/base/a.yaml', to: '@artifact/a.yaml'}, {from: '@repo/extra/a.yaml', strategy: Merge, to: '@artifact/a.yaml'}], name: bundle}], sources: [{alias: repo, kind: GitRepository, name: flux-system}]}}}
          ConfigMap/base-a-yaml: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: ConfigMap, data: {a: one, b: two}, metadata: {name: base-a-yaml, namespace: artifact-copy, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: artifact-copy}}}}
          ConfigMap/base-deep-b-yaml: null
          ConfigMap/extra-c-yaml: null

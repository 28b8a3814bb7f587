# Written by `npm run conformance:record`. Do not edit.
inputs: a46dfd28570f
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
          ConfigMap/settings-mdmdh82h52: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: ConfigMap, data: {a: one}, metadata: {name: settings-mdmdh82h52, namespace: generated-names, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: generated-names}}}}
          Deployment/web: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: generated-names, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: generated-names}}, spec: {selector: {matchLabels: {app: web}}, strategy: {type: RollingUpdate, rollingUpdate: {maxUnavailable: 25%, maxSurge: 25%}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{envFrom: [{configMapRef: {name: settings-mdmdh82h52}}], image: registry.example.com/web:1.2.0, name: main, resources: {}}]}}}}}
          GitRepository/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, metadata: {name: flux-system, namespace: generated-names, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: generated-names}}, spec: {interval: 10h, ref: {branch: main}, url: http://SERVER/git/generated-names}}}
          Kustomization/apps: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: apps, namespace: generated-names, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: generated-names}}, spec: {interval: 10h, path: ./apps, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
          Kustomization/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: flux-system, namespace: generated-names, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: generated-names}}, spec: {interval: 10h, path: ./clusters/lab, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
      - step: change the content
        objects:
          ConfigMap/settings-gk942927dc: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: ConfigMap, data: {a: two}, metadata: {name: settings-gk942927dc, namespace: generated-names, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: generated-names}}}}
          ConfigMap/settings-mdmdh82h52: null
          Deployment/web: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: generated-names, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: generated-names}}, spec: {selector: {matchLabels: {app: web}}, strategy: {type: RollingUpdate, rollingUpdate: {maxUnavailable: 25%, maxSurge: 25%}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{envFrom: [{configMapRef: {name: settings-gk942927dc}}], image: registry.example.com/web:1.2.0, name: main, resources: {}}]}}}}}

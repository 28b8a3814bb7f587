# Written by `npm run conformance:record`. Do not edit.
inputs: 9bfd788bced9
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
          ConfigMap/keep: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: ConfigMap, data: {a: one}, metadata: {name: keep, namespace: ignored-fields, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: ignored-fields}}}}
          Deployment/web: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: ignored-fields, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: ignored-fields}}, spec: {replicas: 3, selector: {matchLabels: {app: web}}, strategy: {type: RollingUpdate, rollingUpdate: {maxUnavailable: 25%, maxSurge: 25%}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{image: registry.example.com/web:1.2.0, name: main, resources: {}}]}}}}}
          GitRepository/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, metadata: {name: flux-system, namespace: ignored-fields, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: ignored-fields}}, spec: {interval: 10h, ref: {branch: main}, url: http://SERVER/git/ignored-fields}}}
          Kustomization/apps: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: apps, namespace: ignored-fields, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: ignored-fields}}, spec: {ignore: [{paths: [/spec/replicas], target: {kind: Deployment}}], interval: 10h, path: ./apps, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
          Kustomization/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: flux-system, namespace: ignored-fields, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: ignored-fields}}, spec: {interval: 10h, path: ./clusters/lab, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
      - step: change only the ignored field
        objects: {}
      - step: change it beside another
        objects:
          Deployment/web: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: ignored-fields, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: ignored-fields}}, spec: {replicas: 3, selector: {matchLabels: {app: web}}, strategy: {type: RollingUpdate, rollingUpdate: {maxUnavailable: 25%, maxSurge: 25%}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{image: registry.example.com/web:1.3.0, name: main, resources: {}}]}}}}}

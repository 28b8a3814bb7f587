# Written by `npm run conformance:record`. Do not edit.
inputs: 86fa7f3f9314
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
          ConfigMap/keep: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: ConfigMap, data: {a: one}, metadata: {name: keep, namespace: force-on-object, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: force-on-object}}}}
          Deployment/web: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: force-on-object, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: force-on-object}}, spec: {selector: {matchLabels: {app: web}}, strategy: {type: RollingUpdate, rollingUpdate: {maxUnavailable: 25%, maxSurge: 25%}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{image: registry.example.com/web:1.2.0, name: main, resources: {}}]}}}}}
          GitRepository/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, metadata: {name: flux-system, namespace: force-on-object, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: force-on-object}}, spec: {interval: 10h, ref: {branch: main}, url: http://SERVER/git/force-on-object}}}
          Kustomization/apps: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: apps, namespace: force-on-object, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: force-on-object}}, spec: {dependsOn: [{name: flux-system}], interval: 10h, path: ./apps, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
          Kustomization/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: flux-system, namespace: force-on-object, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: force-on-object}}, spec: {interval: 10h, path: ./clusters/lab, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
      - step: mark it with the change
        objects:
          Deployment/web: {uid: 2, owners: [Kustomization/apps], held: {apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: force-on-object, annotations: {kustomize.toolkit.fluxcd.io/force: enabled}, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: force-on-object}}, spec: {selector: {matchLabels: {app: second}}, strategy: {type: RollingUpdate, rollingUpdate: {maxUnavailable: 25%, maxSurge: 25%}}, template: {metadata: {labels: {app: second}}, spec: {containers: [{image: registry.example.com/web:1.2.0, name: main, resources: {}}]}}}}}
      - step: unmark it with the change
        objects:
          Deployment/web: {uid: 3, owners: [Kustomization/apps], held: {apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: force-on-object, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: force-on-object}}, spec: {selector: {matchLabels: {app: third}}, strategy: {type: RollingUpdate, rollingUpdate: {maxUnavailable: 25%, maxSurge: 25%}}, template: {metadata: {labels: {app: third}}, spec: {containers: [{image: registry.example.com/web:1.2.0, name: main, resources: {}}]}}}}}

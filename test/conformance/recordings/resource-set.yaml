# Written by `npm run conformance:record`. Do not edit.
inputs: 903e21cfc33c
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
          ConfigMap/blue: {uid: 1, owners: [ResourceSet/teams], held: {apiVersion: v1, kind: ConfigMap, data: {a: BLUE}, metadata: {name: blue, namespace: resource-set, labels: {resourceset.fluxcd.controlplane.io/name: teams, resourceset.fluxcd.controlplane.io/namespace: resource-set}}}}
          ConfigMap/keep: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: ConfigMap, data: {a: one}, metadata: {name: keep, namespace: resource-set, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: resource-set}}}}
          ConfigMap/red: {uid: 1, owners: [ResourceSet/teams], held: {apiVersion: v1, kind: ConfigMap, data: {a: RED}, metadata: {name: red, namespace: resource-set, labels: {resourceset.fluxcd.controlplane.io/name: teams, resourceset.fluxcd.controlplane.io/namespace: resource-set}}}}
          GitRepository/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, metadata: {name: flux-system, namespace: resource-set, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: resource-set}}, spec: {interval: 10h, ref: {branch: main}, url: http://SERVER/git/resource-set}}}
          Kustomization/apps: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: apps, namespace: resource-set, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: resource-set}}, spec: {interval: 10h, path: ./apps, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
          Kustomization/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: flux-system, namespace: resource-set, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: resource-set}}, spec: {interval: 10h, path: ./clusters/lab, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
          PersistentVolumeClaim/blue: {uid: 1, owners: [ResourceSet/teams], held: {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: blue, namespace: resource-set, labels: {resourceset.fluxcd.controlplane.io/name: teams, resourceset.fluxcd.controlplane.io/namespace: resource-set}}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}}
          PersistentVolumeClaim/red: {uid: 1, owners: [ResourceSet/teams], held: {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: red, namespace: resource-set, labels: {resourceset.fluxcd.controlplane.io/name: teams, resourceset.fluxcd.controlplane.io/namespace: resource-set}}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}}
          ResourceSet/teams: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: fluxcd.controlplane.io/v1, kind: ResourceSet, metadata: {name: teams, namespace: resource-set, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: resource-set}}, spec: {inputs: [{team: red}, {team: blue}], resources: [{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: << inputs.team >>, namespace: resource-set}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}, {apiVersion: v1, data: {a: << inputs.team | upper >>}, kind: ConfigMap, metadata: {name: << inputs.team >>, namespace: resource-set}}]}}}
      - step: drop an input
        objects:
          ConfigMap/blue: null
          PersistentVolumeClaim/blue: null
          ResourceSet/teams: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: fluxcd.controlplane.io/v1, kind: ResourceSet, metadata: {name: teams, namespace: resource-set, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: resource-set}}, spec: {inputs: [{team: red}], resources: [{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: << inputs.team >>, namespace: resource-set}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}, {apiVersion: v1, data: {a: << inputs.team | upper >>}, kind: ConfigMap, metadata: {name: << inputs.team >>, namespace: resource-set}}]}}}
      - step: delete the set
        objects:
          ConfigMap/red: null
          PersistentVolumeClaim/red: null
          ResourceSet/teams: null

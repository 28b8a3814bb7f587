# Written by `npm run conformance:record`. Do not edit.
inputs: 88e301017fbd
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
          ConfigMap/keep: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: ConfigMap, data: {a: one}, metadata: {name: keep, namespace: order-of-steps, annotations: {note: '${NAME}'}, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: order-of-steps, tier: common}}}}
          ConfigMap/web: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: ConfigMap, data: {a: one, early: web}, metadata: {name: web, namespace: order-of-steps, annotations: {note: '${NAME}'}, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: order-of-steps, tier: common}}}}
          GitRepository/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, metadata: {name: flux-system, namespace: order-of-steps, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: order-of-steps}}, spec: {interval: 10h, ref: {branch: main}, url: http://SERVER/git/order-of-steps}}}
          Kustomization/apps: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: apps, namespace: order-of-steps, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: order-of-steps}}, spec: {commonMetadata: {annotations: {note: '${NAME}'}, labels: {tier: common}}, dependsOn: [{name: flux-system}], interval: 10h, patches: [{patch: "- {op: add, path: /data/late, value: matched}\n", target: {kind: ConfigMap, name: web}}, {patch: "- {op: add, path: /data/early, value: \"${NAME}\"}\n", target: {kind: ConfigMap, name: .*NAME.*}}], path: ./apps, postBuild: {substitute: {NAME: web}}, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
          Kustomization/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: flux-system, namespace: order-of-steps, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: order-of-steps}}, spec: {interval: 10h, path: ./clusters/lab, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}

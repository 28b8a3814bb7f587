# Written by `npm run conformance:record`. Do not edit.
inputs: 9b06434c9c1e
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
          ConfigMap/keep: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: ConfigMap, data: {a: one}, metadata: {name: keep, namespace: helm-crds-skipped, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: helm-crds-skipped}}}}
          ConfigMap/web-shown: {uid: 1, owners: [HelmRelease/web], manifest: {apiVersion: v1, data: {release: helm-crds-skipped/web, values: '{}', version: 1.0.0}, kind: ConfigMap, metadata: {namespace: helm-crds-skipped, labels: {helm.toolkit.fluxcd.io/name: web, helm.toolkit.fluxcd.io/namespace: helm-crds-skipped}, name: web-shown}}, release: helm-crds-skipped/web#1, held: 041a0e93880d}
          GitRepository/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, metadata: {name: flux-system, namespace: helm-crds-skipped, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: helm-crds-skipped}}, spec: {interval: 10h, ref: {branch: main}, url: http://SERVER/git/helm-crds-skipped}}}
          HelmRelease/web: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: web, namespace: helm-crds-skipped, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: helm-crds-skipped}}, spec: {chart: {spec: {chart: ./charts/web, sourceRef: {kind: GitRepository, name: flux-system}}}, install: {crds: Skip, disableWait: true}, interval: 10h, uninstall: {disableWait: true}, upgrade: {crds: Skip, disableWait: true}}}}
          Kustomization/apps: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: apps, namespace: helm-crds-skipped, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: helm-crds-skipped}}, spec: {interval: 10h, path: ./apps, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
          Kustomization/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: flux-system, namespace: helm-crds-skipped, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: helm-crds-skipped}}, spec: {interval: 10h, path: ./clusters/lab, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}

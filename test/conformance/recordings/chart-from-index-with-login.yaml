# Written by `npm run conformance:record`. Do not edit.
inputs: 246cd45f5e87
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
          ConfigMap/keep: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: ConfigMap, data: {a: one}, metadata: {name: keep, namespace: chart-from-index-with-login, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: chart-from-index-with-login}}}}
          ConfigMap/web-shown: {uid: 1, owners: [HelmRelease/web], manifest: {apiVersion: v1, data: {release: chart-from-index-with-login/web, values: '{}', version: 1.0.0}, kind: ConfigMap, metadata: {namespace: chart-from-index-with-login, labels: {helm.toolkit.fluxcd.io/name: web, helm.toolkit.fluxcd.io/namespace: chart-from-index-with-login}, name: web-shown}}, release: chart-from-index-with-login/web#1, held: 411dde50ae56}
          GitRepository/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, metadata: {name: flux-system, namespace: chart-from-index-with-login, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: chart-from-index-with-login}}, spec: {interval: 10h, ref: {branch: main}, url: http://SERVER/git/chart-from-index-with-login}}}
          HelmRelease/web: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: web, namespace: chart-from-index-with-login, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: chart-from-index-with-login}}, spec: {chart: {spec: {chart: web, sourceRef: {kind: HelmRepository, name: charts}, version: 1.0.0}}, install: {disableWait: true}, interval: 10h, uninstall: {disableWait: true}, upgrade: {disableWait: true}}}}
          HelmRepository/charts: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: source.toolkit.fluxcd.io/v1, kind: HelmRepository, metadata: {name: charts, namespace: chart-from-index-with-login, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: chart-from-index-with-login}}, spec: {interval: 10h, secretRef: {name: login}, url: http://SERVER/files/chart-from-index-with-login-private}}}
          Kustomization/apps: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: apps, namespace: chart-from-index-with-login, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: chart-from-index-with-login}}, spec: {interval: 10h, path: ./apps, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
          Kustomization/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: flux-system, namespace: chart-from-index-with-login, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: chart-from-index-with-login}}, spec: {interval: 10h, path: ./clusters/lab, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
          Secret/login: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: v1, kind: Secret, data: {password: b3Blbi1zZXNhbWU=, username: cmVhZGVy}, metadata: {name: login, namespace: chart-from-index-with-login, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: chart-from-index-with-login}}}}

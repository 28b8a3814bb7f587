# Written by `npm run conformance:record`. Do not edit.
inputs: a0fde9eb31b7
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
          ConfigMap/before: {owners: [HelmRelease/web], manifest: {apiVersion: v1, kind: ConfigMap, data: {a: one}, metadata: {namespace: helm-tests, name: before, annotations: {helm.sh/hook: 'pre-install,pre-upgrade'}}}, hook: true, release: helm-tests/web#1}
          ConfigMap/keep: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: ConfigMap, data: {a: one}, metadata: {name: keep, namespace: helm-tests, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: helm-tests}}}}
          ConfigMap/probe: {owners: [HelmRelease/web], manifest: {apiVersion: v1, kind: ConfigMap, data: {a: one}, metadata: {namespace: helm-tests, name: probe, annotations: {helm.sh/hook: test}}}, hook: true, release: helm-tests/web#1}
          ConfigMap/web-shown: {uid: 1, owners: [HelmRelease/web], manifest: {apiVersion: v1, data: {release: helm-tests/web, values: '{}', version: 1.0.0}, kind: ConfigMap, metadata: {namespace: helm-tests, labels: {helm.toolkit.fluxcd.io/name: web, helm.toolkit.fluxcd.io/namespace: helm-tests}, name: web-shown}}, release: helm-tests/web#1, held: 9b7c067b7778}
          GitRepository/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, metadata: {name: flux-system, namespace: helm-tests, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: helm-tests}}, spec: {interval: 10h, ref: {branch: main}, url: http://SERVER/git/helm-tests}}}
          HelmRelease/web: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: web, namespace: helm-tests, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: helm-tests}}, spec: {chart: {spec: {chart: ./charts/web, sourceRef: {kind: GitRepository, name: flux-system}}}, install: {disableWait: true}, interval: 10h, test: {enable: true}, uninstall: {disableWait: true}, upgrade: {disableWait: true}}}}
          Kustomization/apps: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: apps, namespace: helm-tests, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: helm-tests}}, spec: {interval: 10h, path: ./apps, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
          Kustomization/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: flux-system, namespace: helm-tests, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: helm-tests}}, spec: {interval: 10h, path: ./clusters/lab, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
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
          ConfigMap/before: {owners: [HelmRelease/web], manifest: {apiVersion: v1, data: {a: one}, kind: ConfigMap, metadata: {namespace: helm-tests, annotations: {helm.sh/hook: 'pre-install,pre-upgrade'}, labels: {helm.toolkit.fluxcd.io/name: web, helm.toolkit.fluxcd.io/namespace: helm-tests}, name: before}}, hook: true, release: helm-tests/web#1}
          ConfigMap/keep: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: ConfigMap, data: {a: one}, metadata: {name: keep, namespace: helm-tests, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: helm-tests}}}}
          ConfigMap/probe: {owners: [HelmRelease/web], manifest: {apiVersion: v1, data: {a: one}, kind: ConfigMap, metadata: {namespace: helm-tests, annotations: {helm.sh/hook: test}, labels: {helm.toolkit.fluxcd.io/name: web, helm.toolkit.fluxcd.io/namespace: helm-tests}, name: probe}}, hook: true, release: helm-tests/web#1}
          ConfigMap/web-shown: {uid: 1, owners: [HelmRelease/web], manifest: {apiVersion: v1, data: {release: helm-tests/web, values: '{}', version: 1.0.0}, kind: ConfigMap, metadata: {namespace: helm-tests, labels: {helm.toolkit.fluxcd.io/name: web, helm.toolkit.fluxcd.io/namespace: helm-tests}, name: web-shown}}, release: helm-tests/web#1, held: 9b7c067b7778}
          GitRepository/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, metadata: {name: flux-system, namespace: helm-tests, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: helm-tests}}, spec: {interval: 10h, ref: {branch: main}, url: http://SERVER/git/helm-tests}}}
          HelmRelease/web: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: web, namespace: helm-tests, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: helm-tests}}, spec: {chart: {spec: {chart: ./charts/web, sourceRef: {kind: GitRepository, name: flux-system}}}, install: {disableWait: true}, interval: 10h, test: {enable: true}, uninstall: {disableWait: true}, upgrade: {disableWait: true}}}}
          Kustomization/apps: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: apps, namespace: helm-tests, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: helm-tests}}, spec: {interval: 10h, path: ./apps, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
          Kustomization/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: flux-system, namespace: helm-tests, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: helm-tests}}, spec: {interval: 10h, path: ./clusters/lab, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}

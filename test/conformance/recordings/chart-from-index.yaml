# Written by `npm run conformance:record`. Do not edit.
inputs: 5da8c9b1a5f0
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
          ConfigMap/keep: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: ConfigMap, data: {a: one}, metadata: {name: keep, namespace: chart-from-index, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: chart-from-index}}}}
          ConfigMap/web-shown: {uid: 1, owners: [HelmRelease/web], manifest: {apiVersion: v1, data: {release: chart-from-index/web, values: '{}', version: 1.0.0}, kind: ConfigMap, metadata: {namespace: chart-from-index, labels: {helm.toolkit.fluxcd.io/name: web, helm.toolkit.fluxcd.io/namespace: chart-from-index}, name: web-shown}}, release: chart-from-index/web#1, held: 948829e77de0}
          GitRepository/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, metadata: {name: flux-system, namespace: chart-from-index, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: chart-from-index}}, spec: {interval: 10h, ref: {branch: main}, url: http://SERVER/git/chart-from-index}}}
          HelmRelease/web: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: web, namespace: chart-from-index, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: chart-from-index}}, spec: {chart: {spec: {chart: web, sourceRef: {kind: HelmRepository, name: charts}, version: 1.0.0}}, install: {disableWait: true}, interval: 10h, uninstall: {disableWait: true}, upgrade: {disableWait: true}}}}
          HelmRepository/charts: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: source.toolkit.fluxcd.io/v1, kind: HelmRepository, metadata: {name: charts, namespace: chart-from-index, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: chart-from-index}}, spec: {interval: 10h, url: http://SERVER/files/chart-from-index}}}
          Kustomization/apps: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: apps, namespace: chart-from-index, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: chart-from-index}}, spec: {interval: 10h, path: ./apps, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
          Kustomization/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: flux-system, namespace: chart-from-index, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: chart-from-index}}, spec: {interval: 10h, path: ./clusters/lab, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
      - step: give a range
        objects:
          ConfigMap/web-shown: {uid: 1, owners: [HelmRelease/web], manifest: {apiVersion: v1, data: {release: chart-from-index/web, values: '{}', version: 1.2.0}, kind: ConfigMap, metadata: {namespace: chart-from-index, labels: {helm.toolkit.fluxcd.io/name: web, helm.toolkit.fluxcd.io/namespace: chart-from-index}, name: web-shown}}, release: chart-from-index/web#1, held: 4cfce521c67d}
          HelmRelease/web: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: web, namespace: chart-from-index, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: chart-from-index}}, spec: {chart: {spec: {chart: web, sourceRef: {kind: HelmRepository, name: charts}, version: 1.x}}, install: {disableWait: true}, interval: 10h, uninstall: {disableWait: true}, upgrade: {disableWait: true}}}}
      - step: take the newest
        objects:
          ConfigMap/web-shown: {uid: 1, owners: [HelmRelease/web], manifest: {apiVersion: v1, data: {release: chart-from-index/web, values: '{}', version: 2.0.0}, kind: ConfigMap, metadata: {namespace: chart-from-index, labels: {helm.toolkit.fluxcd.io/name: web, helm.toolkit.fluxcd.io/namespace: chart-from-index}, name: web-shown}}, release: chart-from-index/web#1, held: a5bc345f6dd8}
          HelmRelease/web: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: web, namespace: chart-from-index, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: chart-from-index}}, spec: {chart: {spec: {chart: web, sourceRef: {kind: HelmRepository, name: charts}, version: '*'}}, install: {disableWait: true}, interval: 10h, uninstall: {disableWait: true}, upgrade: {disableWait: true}}}}
      - step: ask for a version that is not there
        refused:
          HelmChart/chart-from-index-web: 'InvalidChartReference: invalid chart reference: failed to get chart version for remote reference: no ''web'' chart with version matching ''3.0.0'' found'
          HelmRelease/web: 'SourceNotReady: HelmChart ''chart-from-index/chart-from-index-web'' is not ready: invalid chart reference: failed to get chart version for remote reference: no ''web'' chart with version matching ''3.0.0'' found'
        objects:
          HelmRelease/web: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: web, namespace: chart-from-index, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: chart-from-index}}, spec: {chart: {spec: {chart: web, sourceRef: {kind: HelmRepository, name: charts}, version: 3.0.0}}, install: {disableWait: true}, interval: 10h, uninstall: {disableWait: true}, upgrade: {disableWait: true}}}}

# Written by `npm run conformance:record`. Do not edit.
inputs: bf3cce9061cf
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
          ConfigMap/keep: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: ConfigMap, data: {a: one}, metadata: {name: keep, namespace: chart-layer-selector, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: chart-layer-selector}}}}
          ConfigMap/web-shown: {uid: 1, owners: [HelmRelease/web], manifest: {apiVersion: v1, data: {release: chart-layer-selector/web, values: '{}', version: 1.0.0+486ae13c9223}, kind: ConfigMap, metadata: {namespace: chart-layer-selector, labels: {helm.toolkit.fluxcd.io/name: web, helm.toolkit.fluxcd.io/namespace: chart-layer-selector}, name: web-shown}}, release: chart-layer-selector/web#1, held: 903467748fdb}
          GitRepository/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, metadata: {name: flux-system, namespace: chart-layer-selector, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: chart-layer-selector}}, spec: {interval: 10h, ref: {branch: main}, url: http://SERVER/git/chart-layer-selector}}}
          HelmRelease/web: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: web, namespace: chart-layer-selector, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: chart-layer-selector}}, spec: {chartRef: {kind: OCIRepository, name: web}, install: {disableWait: true}, interval: 10h, uninstall: {disableWait: true}, upgrade: {disableWait: true}}}}
          Kustomization/apps: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: apps, namespace: chart-layer-selector, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: chart-layer-selector}}, spec: {interval: 10h, path: ./apps, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
          Kustomization/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: flux-system, namespace: chart-layer-selector, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: chart-layer-selector}}, spec: {interval: 10h, path: ./clusters/lab, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
          OCIRepository/web: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: source.toolkit.fluxcd.io/v1, kind: OCIRepository, metadata: {name: web, namespace: chart-layer-selector, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: chart-layer-selector}}, spec: {insecure: true, interval: 10h, layerSelector: {mediaType: application/vnd.cncf.helm.chart.content.v1.tar+gzip, operation: copy}, ref: {tag: 1.0.0}, url: oci://REGISTRY/chart-layer-selector/web}}}
      - step: misspell the media type
        refused:
          HelmRelease/web: 'SourceNotReady: OCIRepository ''chart-layer-selector/web'' is not ready: failed to find layer with media type ''application/vnd.cncf.helm.chart.content.v1.tar'' in artifact'
          OCIRepository/web: 'OCIArtifactLayerOperationFailed: failed to find layer with media type ''application/vnd.cncf.helm.chart.content.v1.tar'' in artifact'
        objects:
          OCIRepository/web: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: source.toolkit.fluxcd.io/v1, kind: OCIRepository, metadata: {name: web, namespace: chart-layer-selector, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: chart-layer-selector}}, spec: {insecure: true, interval: 10h, layerSelector: {mediaType: application/vnd.cncf.helm.chart.content.v1.tar, operation: copy}, ref: {tag: 1.1.0}, url: oci://REGISTRY/chart-layer-selector/web}}}
      - step: select nothing, while another layer comes first
        refused:
          HelmRelease/web: 'SourceNotReady: OCIRepository ''chart-layer-selector/web'' is not ready: failed to extract layer contents from artifact: requires gzip-compressed body: gzip: invalid header'
          OCIRepository/web: 'OCIArtifactLayerOperationFailed: failed to extract layer contents from artifact: requires gzip-compressed body: gzip: invalid header'
        objects:
          OCIRepository/web: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: source.toolkit.fluxcd.io/v1, kind: OCIRepository, metadata: {name: web, namespace: chart-layer-selector, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: chart-layer-selector}}, spec: {insecure: true, interval: 10h, ref: {tag: 1.2.0}, url: oci://REGISTRY/chart-layer-selector/web}}}

# Written by `npm run conformance:record`. Do not edit.
inputs: 0d53d909d58e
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
          ConfigMap/helm-names--team/other-shown: {uid: 1, owners: [HelmRelease/a-name-that-is-too-long-for-helm-once-it-is-prefixed], manifest: {apiVersion: v1, data: {release: helm-names--team/helm-names--team-a-name-that-is-too-long-354225c5e0c6, values: '{}', version: 1.0.0}, kind: ConfigMap, metadata: {namespace: helm-names--team, labels: {helm.toolkit.fluxcd.io/name: a-name-that-is-too-long-for-helm-once-it-is-prefixed, helm.toolkit.fluxcd.io/namespace: helm-names}, name: other-shown}}, release: helm-names/helm-names--team-a-name-that-is-too-long-354225c5e0c6#1, held: 3add4f0d5af0}
          ConfigMap/helm-names--team/web-shown: {uid: 1, owners: [HelmRelease/web], manifest: {apiVersion: v1, data: {release: helm-names--team/helm-names--team-web, values: '{}', version: 1.0.0}, kind: ConfigMap, metadata: {namespace: helm-names--team, labels: {helm.toolkit.fluxcd.io/name: web, helm.toolkit.fluxcd.io/namespace: helm-names}, name: web-shown}}, release: helm-names/helm-names--team-web#1, held: d6379a59359a}
          ConfigMap/keep: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: ConfigMap, data: {a: one}, metadata: {name: keep, namespace: helm-names, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: helm-names}}}}
          ConfigMap/web-shown: {uid: 1, owners: [HelmRelease/named], manifest: {apiVersion: v1, data: {release: helm-names/chosen, values: '{}', version: 1.0.0}, kind: ConfigMap, metadata: {namespace: helm-names, labels: {helm.toolkit.fluxcd.io/name: named, helm.toolkit.fluxcd.io/namespace: helm-names}, name: web-shown}}, release: helm-names/chosen#1, held: 46356a475bfa}
          GitRepository/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, metadata: {name: flux-system, namespace: helm-names, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: helm-names}}, spec: {interval: 10h, ref: {branch: main}, url: http://SERVER/git/helm-names}}}
          HelmRelease/a-name-that-is-too-long-for-helm-once-it-is-prefixed: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: a-name-that-is-too-long-for-helm-once-it-is-prefixed, namespace: helm-names, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: helm-names}}, spec: {chart: {spec: {chart: ./charts/other, sourceRef: {kind: GitRepository, name: flux-system}}}, install: {disableWait: true}, interval: 10h, targetNamespace: helm-names--team, uninstall: {disableWait: true}, upgrade: {disableWait: true}}}}
          HelmRelease/named: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: named, namespace: helm-names, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: helm-names}}, spec: {chart: {spec: {chart: ./charts/web, sourceRef: {kind: GitRepository, name: flux-system}}}, install: {disableWait: true}, interval: 10h, releaseName: chosen, uninstall: {disableWait: true}, upgrade: {disableWait: true}}}}
          HelmRelease/web: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: web, namespace: helm-names, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: helm-names}}, spec: {chart: {spec: {chart: ./charts/web, sourceRef: {kind: GitRepository, name: flux-system}}}, install: {disableWait: true}, interval: 10h, targetNamespace: helm-names--team, uninstall: {disableWait: true}, upgrade: {disableWait: true}}}}
          Kustomization/apps: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: apps, namespace: helm-names, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: helm-names}}, spec: {interval: 10h, path: ./apps, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
          Kustomization/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: flux-system, namespace: helm-names, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: helm-names}}, spec: {interval: 10h, path: ./clusters/lab, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
          Namespace/helm-names--team: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: v1, kind: Namespace, metadata: {name: helm-names--team, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: helm-names}}, spec: {finalizers: [kubernetes]}}}

# Written by `npm run conformance:record`. Do not edit.
inputs: e6cc228513bb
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
          ConfigMap/keep: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: ConfigMap, data: {a: one}, metadata: {name: keep, namespace: helm-uninstall, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: helm-uninstall}}}}
          ConfigMap/web-shown: {uid: 1, owners: [HelmRelease/web], manifest: {apiVersion: v1, data: {release: helm-uninstall/web, values: '{}', version: 1.0.0}, kind: ConfigMap, metadata: {namespace: helm-uninstall, labels: {helm.toolkit.fluxcd.io/name: web, helm.toolkit.fluxcd.io/namespace: helm-uninstall}, name: web-shown}}, release: helm-uninstall/web#1, held: 96fd90fe0212}
          GitRepository/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, metadata: {name: flux-system, namespace: helm-uninstall, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: helm-uninstall}}, spec: {interval: 10h, ref: {branch: main}, url: http://SERVER/git/helm-uninstall}}}
          HelmRelease/web: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: web, namespace: helm-uninstall, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: helm-uninstall}}, spec: {chart: {spec: {chart: ./charts/web, sourceRef: {kind: GitRepository, name: flux-system}}}, install: {disableWait: true}, interval: 10h, uninstall: {disableWait: true}, upgrade: {disableWait: true}}}}
          Kustomization/apps: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: apps, namespace: helm-uninstall, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: helm-uninstall}}, spec: {interval: 10h, path: ./apps, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
          Kustomization/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: flux-system, namespace: helm-uninstall, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: helm-uninstall}}, spec: {interval: 10h, path: ./clusters/lab, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
          PersistentVolumeClaim/data: {uid: 1, owners: [HelmRelease/web], manifest: {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {namespace: helm-uninstall, labels: {helm.toolkit.fluxcd.io/name: web, helm.toolkit.fluxcd.io/namespace: helm-uninstall}, name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}, release: helm-uninstall/web#1, held: f66519dcbe23}
          PersistentVolumeClaim/kept: {uid: 1, owners: [HelmRelease/web], manifest: {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {namespace: helm-uninstall, annotations: {helm.sh/resource-policy: keep}, labels: {helm.toolkit.fluxcd.io/name: web, helm.toolkit.fluxcd.io/namespace: helm-uninstall}, name: kept}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}, release: helm-uninstall/web#1, held: 17f1123a7e52}
      - step: delete the release
        objects:
          ConfigMap/web-shown: null
          HelmRelease/web: null
          PersistentVolumeClaim/data: null
          PersistentVolumeClaim/kept: {uid: 1, held: {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: kept, namespace: helm-uninstall, annotations: {helm.sh/resource-policy: keep, meta.helm.sh/release-name: web, meta.helm.sh/release-namespace: helm-uninstall}, labels: {app.kubernetes.io/managed-by: Helm, helm.toolkit.fluxcd.io/name: web, helm.toolkit.fluxcd.io/namespace: helm-uninstall}}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}}

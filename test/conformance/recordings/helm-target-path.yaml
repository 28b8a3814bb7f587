# Written by `npm run conformance:record`. Do not edit.
inputs: 4c4878dcabf7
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
          ConfigMap/keep: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: ConfigMap, data: {a: one}, metadata: {name: keep, namespace: helm-target-path, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: helm-target-path}}}}
          ConfigMap/parts: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: v1, kind: ConfigMap, data: {big: '20260101', list: '{a,b}', number: '7', quoted: '"7"', text: from-path, word: 'true'}, metadata: {name: parts, namespace: helm-target-path, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: helm-target-path}}}}
          ConfigMap/tag: {uid: 1, owners: [HelmRelease/web], manifest: {apiVersion: v1, data: {tag: web:7}, kind: ConfigMap, metadata: {namespace: helm-target-path, labels: {helm.toolkit.fluxcd.io/name: web, helm.toolkit.fluxcd.io/namespace: helm-target-path}, name: tag}}, release: helm-target-path/web#1, held: 3d2ad9270977}
          ConfigMap/web-shown: {uid: 1, owners: [HelmRelease/web], manifest: {apiVersion: v1, data: {release: helm-target-path/web, values: '{"a":{"on":true,"text":"7"},"list":["a","b"],"tag":7,"x.y":[null,{"z":"from-path"}]}', version: 1.0.0}, kind: ConfigMap, metadata: {namespace: helm-target-path, labels: {helm.toolkit.fluxcd.io/name: web, helm.toolkit.fluxcd.io/namespace: helm-target-path}, name: web-shown}}, release: helm-target-path/web#1, held: 3c2de60f38ae}
          GitRepository/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, metadata: {name: flux-system, namespace: helm-target-path, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: helm-target-path}}, spec: {interval: 10h, ref: {branch: main}, url: http://SERVER/git/helm-target-path}}}
          HelmRelease/web: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: web, namespace: helm-target-path, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: helm-target-path}}, spec: {chart: {spec: {chart: ./charts/web, sourceRef: {kind: GitRepository, name: flux-system}}}, install: {disableWait: true}, interval: 10h, uninstall: {disableWait: true}, upgrade: {disableWait: true}, valuesFrom: [{kind: ConfigMap, name: parts, targetPath: tag, valuesKey: number}, {kind: ConfigMap, name: parts, targetPath: a.on, valuesKey: word}, {kind: ConfigMap, name: parts, targetPath: a.text, valuesKey: quoted}, {kind: ConfigMap, name: parts, targetPath: list, valuesKey: list}, {kind: ConfigMap, name: parts, targetPath: 'x\.y[1].z', valuesKey: text}]}}}
          Kustomization/apps: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: apps, namespace: helm-target-path, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: helm-target-path}}, spec: {interval: 10h, path: ./apps, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
          Kustomization/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: flux-system, namespace: helm-target-path, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: helm-target-path}}, spec: {interval: 10h, path: ./clusters/lab, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
      - step: meet inline values
        objects:
          ConfigMap/tag: {uid: 1, owners: [HelmRelease/web], manifest: {apiVersion: v1, data: {tag: web:inline}, kind: ConfigMap, metadata: {namespace: helm-target-path, labels: {helm.toolkit.fluxcd.io/name: web, helm.toolkit.fluxcd.io/namespace: helm-target-path}, name: tag}}, release: helm-target-path/web#1, held: 274b8a6e6fc0}
          ConfigMap/web-shown: {uid: 1, owners: [HelmRelease/web], manifest: {apiVersion: v1, data: {release: helm-target-path/web, values: '{"list":[{"a":"from-path"}],"map":{"a":"from-path"},"other":{"a":"inline"},"tag":"inline"}', version: 1.0.0}, kind: ConfigMap, metadata: {namespace: helm-target-path, labels: {helm.toolkit.fluxcd.io/name: web, helm.toolkit.fluxcd.io/namespace: helm-target-path}, name: web-shown}}, release: helm-target-path/web#1, held: 3d3c80cc0db9}
          HelmRelease/web: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: web, namespace: helm-target-path, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: helm-target-path}}, spec: {chart: {spec: {chart: ./charts/web, sourceRef: {kind: GitRepository, name: flux-system}}}, install: {disableWait: true}, interval: 10h, uninstall: {disableWait: true}, upgrade: {disableWait: true}, values: {list: [{a: inline}], map: {a: inline}, other: {a: inline}, tag: inline}, valuesFrom: [{kind: ConfigMap, name: parts, targetPath: map.a, valuesKey: text}, {kind: ConfigMap, name: parts, targetPath: tag, valuesKey: text}, {kind: ConfigMap, name: parts, targetPath: 'list[0].a', valuesKey: text}, {kind: ConfigMap, name: parts, targetPath: other.a, valuesKey: text}]}}}
      - step: a number of eight digits
        objects:
          ConfigMap/tag: {uid: 1, owners: [HelmRelease/web], manifest: {apiVersion: v1, data: {tag: web:20260101}, kind: ConfigMap, metadata: {namespace: helm-target-path, labels: {helm.toolkit.fluxcd.io/name: web, helm.toolkit.fluxcd.io/namespace: helm-target-path}, name: tag}}, release: helm-target-path/web#1, held: 66d8e3768851}
          ConfigMap/web-shown: {uid: 1, owners: [HelmRelease/web], manifest: {apiVersion: v1, data: {release: helm-target-path/web, values: '{"tag":20260101}', version: 1.0.0}, kind: ConfigMap, metadata: {namespace: helm-target-path, labels: {helm.toolkit.fluxcd.io/name: web, helm.toolkit.fluxcd.io/namespace: helm-target-path}, name: web-shown}}, release: helm-target-path/web#1, held: 90c8c2b21d2a}
          HelmRelease/web: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: web, namespace: helm-target-path, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: helm-target-path}}, spec: {chart: {spec: {chart: ./charts/web, sourceRef: {kind: GitRepository, name: flux-system}}}, install: {disableWait: true}, interval: 10h, uninstall: {disableWait: true}, upgrade: {disableWait: true}, valuesFrom: [{kind: ConfigMap, name: parts, targetPath: tag, valuesKey: big}]}}}

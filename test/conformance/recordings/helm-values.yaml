# Written by `npm run conformance:record`. Do not edit.
inputs: 687763d2a85d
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
          ConfigMap/first: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: v1, kind: ConfigMap, data: {values.yaml: "map: {b: first, c: first, d: first}\nlist: [3]\n"}, metadata: {name: first, namespace: helm-values, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: helm-values}}}}
          ConfigMap/keep: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: ConfigMap, data: {a: one}, metadata: {name: keep, namespace: helm-values, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: helm-values}}}}
          ConfigMap/second: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: v1, kind: ConfigMap, data: {other: "map: {c: second, d: second}\n"}, metadata: {name: second, namespace: helm-values, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: helm-values}}}}
          ConfigMap/web-shown: {uid: 1, owners: [HelmRelease/web], manifest: {apiVersion: v1, data: {release: helm-values/web, values: '{"a":"chart","gone":"chart","list":[3],"map":{"a":"chart","b":"first","c":"second","d":"inline"}}', version: 1.0.0}, kind: ConfigMap, metadata: {namespace: helm-values, labels: {helm.toolkit.fluxcd.io/name: web, helm.toolkit.fluxcd.io/namespace: helm-values}, name: web-shown}}, release: helm-values/web#1, held: b31329a73f4f}
          GitRepository/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, metadata: {name: flux-system, namespace: helm-values, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: helm-values}}, spec: {interval: 10h, ref: {branch: main}, url: http://SERVER/git/helm-values}}}
          HelmRelease/web: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: web, namespace: helm-values, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: helm-values}}, spec: {chart: {spec: {chart: ./charts/web, sourceRef: {kind: GitRepository, name: flux-system}}}, install: {disableWait: true}, interval: 10h, uninstall: {disableWait: true}, upgrade: {disableWait: true}, values: {map: {d: inline}}, valuesFrom: [{kind: ConfigMap, name: first}, {kind: ConfigMap, name: second, valuesKey: other}, {kind: ConfigMap, name: absent, optional: true}]}}}
          Kustomization/apps: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: apps, namespace: helm-values, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: helm-values}}, spec: {interval: 10h, path: ./apps, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
          Kustomization/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: flux-system, namespace: helm-values, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: helm-values}}, spec: {interval: 10h, path: ./clusters/lab, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
      - step: change only a ConfigMap
        objects:
          ConfigMap/first: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: v1, kind: ConfigMap, data: {values.yaml: "gone: null\n"}, metadata: {name: first, namespace: helm-values, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: helm-values}}}}
          ConfigMap/second: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: v1, kind: ConfigMap, data: {other: "a: {now: map}\n"}, metadata: {name: second, namespace: helm-values, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: helm-values}}}}
          ConfigMap/web-shown: {uid: 1, owners: [HelmRelease/web], manifest: {apiVersion: v1, data: {release: helm-values/web, values: '{"a":{"now":"map"},"list":[1,2],"map":{"a":"chart","b":"chart","c":"chart","d":"inline"}}', version: 1.0.0}, kind: ConfigMap, metadata: {namespace: helm-values, labels: {helm.toolkit.fluxcd.io/name: web, helm.toolkit.fluxcd.io/namespace: helm-values}, name: web-shown}}, release: helm-values/web#1, held: 7003d835f315}
      - step: name a missing key
        refused:
          HelmRelease/web: 'ValuesError: could not resolve ConfigMap chart values reference ''helm-values/first'' with key ''absent'': key not found'
        objects:
          HelmRelease/web: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: web, namespace: helm-values, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: helm-values}}, spec: {chart: {spec: {chart: ./charts/web, sourceRef: {kind: GitRepository, name: flux-system}}}, install: {disableWait: true}, interval: 10h, uninstall: {disableWait: true}, upgrade: {disableWait: true}, valuesFrom: [{kind: ConfigMap, name: first, valuesKey: absent}]}}}

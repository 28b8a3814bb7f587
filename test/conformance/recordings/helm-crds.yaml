# Written by `npm run conformance:record`. Do not edit.
inputs: 374c414d4ee1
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
          ConfigMap/keep: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: ConfigMap, data: {a: one}, metadata: {name: keep, namespace: helm-crds, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: helm-crds}}}}
          ConfigMap/web-shown: {uid: 1, owners: [HelmRelease/web], manifest: {apiVersion: v1, data: {release: helm-crds/web, values: '{}', version: 1.0.0}, kind: ConfigMap, metadata: {namespace: helm-crds, labels: {helm.toolkit.fluxcd.io/name: web, helm.toolkit.fluxcd.io/namespace: helm-crds}, name: web-shown}}, release: helm-crds/web#1, held: 004985f8896d}
          CustomResourceDefinition/probes.helm-crds.example.com: {uid: 1, owners: [HelmRelease/web], held: {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: probes.helm-crds.example.com, labels: {helm.toolkit.fluxcd.io/name: web, helm.toolkit.fluxcd.io/namespace: helm-crds}}, spec: {group: helm-crds.example.com, names: {kind: Probe, plural: probes}, scope: Namespaced, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {description: first, type: object, x-kubernetes-preserve-unknown-fields: true}}}]}}}
          GitRepository/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, metadata: {name: flux-system, namespace: helm-crds, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: helm-crds}}, spec: {interval: 10h, ref: {branch: main}, url: http://SERVER/git/helm-crds}}}
          HelmRelease/web: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: web, namespace: helm-crds, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: helm-crds}}, spec: {chart: {spec: {chart: ./charts/web, sourceRef: {kind: GitRepository, name: flux-system}}}, install: {disableWait: true}, interval: 10h, uninstall: {disableWait: true}, upgrade: {disableWait: true}}}}
          Kustomization/apps: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: apps, namespace: helm-crds, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: helm-crds}}, spec: {interval: 10h, path: ./apps, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
          Kustomization/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: flux-system, namespace: helm-crds, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: helm-crds}}, spec: {interval: 10h, path: ./clusters/lab, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
      - step: change the CRD under the default policy
        objects:
          ConfigMap/web-shown: {uid: 1, owners: [HelmRelease/web], manifest: {apiVersion: v1, data: {release: helm-crds/web, values: '{}', version: 1.1.0}, kind: ConfigMap, metadata: {namespace: helm-crds, labels: {helm.toolkit.fluxcd.io/name: web, helm.toolkit.fluxcd.io/namespace: helm-crds}, name: web-shown}}, release: helm-crds/web#1, held: 205baeca76ec}
          CustomResourceDefinition/probes.helm-crds.example.com: {uid: 1, owners: [HelmRelease/web], held: {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: probes.helm-crds.example.com, labels: {helm.toolkit.fluxcd.io/name: web, helm.toolkit.fluxcd.io/namespace: helm-crds}}, spec: {group: helm-crds.example.com, names: {kind: Probe, plural: probes}, scope: Namespaced, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {description: second, type: object, x-kubernetes-preserve-unknown-fields: true}}}]}}}
      - step: change it under CreateReplace
        objects:
          ConfigMap/web-shown: {uid: 1, owners: [HelmRelease/web], manifest: {apiVersion: v1, data: {release: helm-crds/web, values: '{}', version: 1.2.0}, kind: ConfigMap, metadata: {namespace: helm-crds, labels: {helm.toolkit.fluxcd.io/name: web, helm.toolkit.fluxcd.io/namespace: helm-crds}, name: web-shown}}, release: helm-crds/web#1, held: cbdcb2c250ee}
          CustomResourceDefinition/probes.helm-crds.example.com: {uid: 1, owners: [HelmRelease/web], held: {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: probes.helm-crds.example.com, labels: {helm.toolkit.fluxcd.io/name: web, helm.toolkit.fluxcd.io/namespace: helm-crds}}, spec: {group: helm-crds.example.com, names: {kind: Probe, plural: probes}, scope: Namespaced, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {description: third, type: object, x-kubernetes-preserve-unknown-fields: true}}}]}}}
          HelmRelease/web: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: web, namespace: helm-crds, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: helm-crds}}, spec: {chart: {spec: {chart: ./charts/web, sourceRef: {kind: GitRepository, name: flux-system}}}, install: {disableWait: true}, interval: 10h, uninstall: {disableWait: true}, upgrade: {crds: CreateReplace, disableWait: true}}}}
      - step: change it, and set Skip too late
        objects:
          ConfigMap/web-shown: {uid: 1, owners: [HelmRelease/web], manifest: {apiVersion: v1, data: {release: helm-crds/web, values: '{}', version: 1.3.0}, kind: ConfigMap, metadata: {namespace: helm-crds, labels: {helm.toolkit.fluxcd.io/name: web, helm.toolkit.fluxcd.io/namespace: helm-crds}, name: web-shown}}, release: helm-crds/web#1, held: 33b4cc398f9d}
          CustomResourceDefinition/probes.helm-crds.example.com: {uid: 1, owners: [HelmRelease/web], held: {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: probes.helm-crds.example.com, labels: {helm.toolkit.fluxcd.io/name: web, helm.toolkit.fluxcd.io/namespace: helm-crds}}, spec: {group: helm-crds.example.com, names: {kind: Probe, plural: probes}, scope: Namespaced, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {description: fourth, type: object, x-kubernetes-preserve-unknown-fields: true}}}]}}}
          HelmRelease/web: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: web, namespace: helm-crds, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: helm-crds}}, spec: {chart: {spec: {chart: ./charts/web, sourceRef: {kind: GitRepository, name: flux-system}}}, install: {disableWait: true}, interval: 10h, uninstall: {disableWait: true}, upgrade: {crds: Skip, disableWait: true}}}}
      - step: change it under Skip
        objects:
          ConfigMap/web-shown: {uid: 1, owners: [HelmRelease/web], manifest: {apiVersion: v1, data: {release: helm-crds/web, values: '{}', version: 1.4.0}, kind: ConfigMap, metadata: {namespace: helm-crds, labels: {helm.toolkit.fluxcd.io/name: web, helm.toolkit.fluxcd.io/namespace: helm-crds}, name: web-shown}}, release: helm-crds/web#1, held: a835cae02402}
      - step: uninstall
        objects:
          ConfigMap/web-shown: null
          CustomResourceDefinition/probes.helm-crds.example.com: {uid: 1, held: {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: probes.helm-crds.example.com, labels: {helm.toolkit.fluxcd.io/name: web, helm.toolkit.fluxcd.io/namespace: helm-crds}}, spec: {group: helm-crds.example.com, names: {kind: Probe, plural: probes}, scope: Namespaced, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {description: fourth, type: object, x-kubernetes-preserve-unknown-fields: true}}}]}}}
          HelmRelease/web: null

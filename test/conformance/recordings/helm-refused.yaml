# Written by `npm run conformance:record`. Do not edit.
inputs: 1b06474ae22c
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
          ConfigMap/keep: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: ConfigMap, data: {a: one}, metadata: {name: keep, namespace: helm-refused, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: helm-refused}}}}
          GitRepository/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, metadata: {name: flux-system, namespace: helm-refused, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: helm-refused}}, spec: {interval: 10h, ref: {branch: main}, url: http://SERVER/git/helm-refused}}}
          Kustomization/apps: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: apps, namespace: helm-refused, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: helm-refused}}, spec: {interval: 10h, path: ./apps, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
          Kustomization/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: flux-system, namespace: helm-refused, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: helm-refused}}, spec: {interval: 10h, path: ./clusters/lab, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
      - step: a template that fails
        refused:
          HelmRelease/one: 'InstallFailed: Helm install failed for release helm-refused/one with chart web@1.0.0: execution error at (web/templates/it.yaml:1:3): give a'
        objects:
          HelmRelease/one: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: one, namespace: helm-refused, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: helm-refused}}, spec: {chart: {spec: {chart: ./charts/web, sourceRef: {kind: GitRepository, name: flux-system}}}, install: {disableWait: true}, interval: 10h, uninstall: {disableWait: true}, upgrade: {disableWait: true}}}}
      - step: values against the schema
        refused:
          HelmRelease/two: "InstallFailed: Helm install failed for release helm-refused/two with chart strict@1.0.0: values don't meet the specifications of the schema(s) in the following chart(s):\nstrict:\n- at '': missing property 'a'"
        objects:
          HelmRelease/one: null
          HelmRelease/two: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: two, namespace: helm-refused, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: helm-refused}}, spec: {chart: {spec: {chart: ./charts/strict, sourceRef: {kind: GitRepository, name: flux-system}}}, install: {disableWait: true}, interval: 10h, uninstall: {disableWait: true}, upgrade: {disableWait: true}}}}
      - step: the same object twice
        refused:
          HelmRelease/three: 'InstallFailed: Helm install failed for release helm-refused/three with chart twice@1.0.0: error while running post render on manifests: may not add resource with an already registered id: ConfigMap.v1.[noGrp]/twice-shown.[noNs]'
        objects:
          HelmRelease/three: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: three, namespace: helm-refused, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: helm-refused}}, spec: {chart: {spec: {chart: ./charts/twice, sourceRef: {kind: GitRepository, name: flux-system}}}, install: {disableWait: true}, interval: 10h, uninstall: {disableWait: true}, upgrade: {disableWait: true}}}}
          HelmRelease/two: null
      - step: a repeated variable in a container
        refused:
          HelmRelease/four: 'InstallFailed: Helm install failed for release helm-refused/four with chart twin@1.0.0: server-side apply failed for object helm-refused/twin apps/v1, Kind=Deployment: failed to create typed patch object (helm-refused/twin; apps/v1, Kind=Deployment): .spec.template.spec.containers[name="main"].env: duplicate entries for key [name="MODE"]'
        objects:
          HelmRelease/four: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: four, namespace: helm-refused, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: helm-refused}}, spec: {chart: {spec: {chart: ./charts/twin, sourceRef: {kind: GitRepository, name: flux-system}}}, install: {disableWait: true}, interval: 10h, uninstall: {disableWait: true}, upgrade: {disableWait: true}}}}
          HelmRelease/three: null
      - step: an unknown field
        refused:
          HelmRelease/five: 'InstallFailed: Helm install failed for release helm-refused/five with chart typo@1.0.0: server-side apply failed for object helm-refused/it /v1, Kind=ConfigMap: failed to create typed patch object (helm-refused/it; /v1, Kind=ConfigMap): .dta: field not declared in schema'
        objects:
          HelmRelease/five: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: five, namespace: helm-refused, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: helm-refused}}, spec: {chart: {spec: {chart: ./charts/typo, sourceRef: {kind: GitRepository, name: flux-system}}}, install: {disableWait: true}, interval: 10h, uninstall: {disableWait: true}, upgrade: {disableWait: true}}}}
          HelmRelease/four: null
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
          ConfigMap/keep: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: ConfigMap, data: {a: one}, metadata: {name: keep, namespace: helm-refused, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: helm-refused}}}}
          GitRepository/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, metadata: {name: flux-system, namespace: helm-refused, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: helm-refused}}, spec: {interval: 10h, ref: {branch: main}, url: http://SERVER/git/helm-refused}}}
          Kustomization/apps: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: apps, namespace: helm-refused, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: helm-refused}}, spec: {interval: 10h, path: ./apps, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
          Kustomization/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: flux-system, namespace: helm-refused, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: helm-refused}}, spec: {interval: 10h, path: ./clusters/lab, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
      - step: a template that fails
        refused:
          HelmRelease/one: 'InstallFailed: Helm install failed for release helm-refused/one with chart web@1.0.0: execution error at (web/templates/it.yaml:1:3): give a'
        objects:
          HelmRelease/one: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: one, namespace: helm-refused, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: helm-refused}}, spec: {chart: {spec: {chart: ./charts/web, sourceRef: {kind: GitRepository, name: flux-system}}}, install: {disableWait: true}, interval: 10h, uninstall: {disableWait: true}, upgrade: {disableWait: true}}}}
      - step: values against the schema
        refused:
          HelmRelease/two: "InstallFailed: Helm install failed for release helm-refused/two with chart strict@1.0.0: values don't meet the specifications of the schema(s) in the following chart(s):\nstrict:\n- at '': missing property 'a'"
        objects:
          HelmRelease/one: null
          HelmRelease/two: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: two, namespace: helm-refused, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: helm-refused}}, spec: {chart: {spec: {chart: ./charts/strict, sourceRef: {kind: GitRepository, name: flux-system}}}, install: {disableWait: true}, interval: 10h, uninstall: {disableWait: true}, upgrade: {disableWait: true}}}}
      - step: the same object twice
        refused:
          HelmRelease/three: 'InstallFailed: Helm install failed for release helm-refused/three with chart twice@1.0.0: error while running post render on files: may not add resource with an already registered id: ConfigMap.v1.[noGrp]/twice-shown.[noNs]'
        objects:
          HelmRelease/three: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: three, namespace: helm-refused, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: helm-refused}}, spec: {chart: {spec: {chart: ./charts/twice, sourceRef: {kind: GitRepository, name: flux-system}}}, install: {disableWait: true}, interval: 10h, uninstall: {disableWait: true}, upgrade: {disableWait: true}}}}
          HelmRelease/two: null
      - step: a repeated variable in a container
        refused:
          HelmRelease/four: 'InstallFailed: Helm install failed for release helm-refused/four with chart twin@1.0.0: server-side apply failed for object helm-refused/twin apps/v1, Kind=Deployment: failed to create typed patch object (helm-refused/twin; apps/v1, Kind=Deployment): .spec.template.spec.containers[name="main"].env: duplicate entries for key [name="MODE"]'
        objects:
          HelmRelease/four: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: four, namespace: helm-refused, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: helm-refused}}, spec: {chart: {spec: {chart: ./charts/twin, sourceRef: {kind: GitRepository, name: flux-system}}}, install: {disableWait: true}, interval: 10h, uninstall: {disableWait: true}, upgrade: {disableWait: true}}}}
          HelmRelease/three: null
      - step: an unknown field
        refused:
          HelmRelease/five: 'InstallFailed: Helm install failed for release helm-refused/five with chart typo@1.0.0: server-side apply failed for object helm-refused/it /v1, Kind=ConfigMap: failed to create typed patch object (helm-refused/it; /v1, Kind=ConfigMap): .dta: field not declared in schema'
        objects:
          HelmRelease/five: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: five, namespace: helm-refused, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: helm-refused}}, spec: {chart: {spec: {chart: ./charts/typo, sourceRef: {kind: GitRepository, name: flux-system}}}, install: {disableWait: true}, interval: 10h, uninstall: {disableWait: true}, upgrade: {disableWait: true}}}}
          HelmRelease/four: null

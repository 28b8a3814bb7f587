# Written by `npm run conformance:record`. Do not edit.
inputs: 1444d837949c
runs:
  - versions:
      - flux: 2.8.8
        source-controller: 1.8.0
        kustomize-controller: 1.8.5
        helm-controller: 1.5.5
        source-watcher: 2.1.0
        flux-operator: 0.58.0
    sealed:
      - |
        apiVersion: helm.toolkit.fluxcd.io/v2
        kind: HelmRelease
        metadata:
            namespace: sops-helm-values
            name: web
        spec:
            interval: 10h
            chart:
                spec:
                    chart: ./charts/web
                    sourceRef:
                        kind: GitRepository
                        name: flux-system
            install:
                disableWait: true
            upgrade:
                disableWait: true
            uninstall:
                disableWait: true
            values:
                token: ENC[AES256_GCM,data:njEl0MSaeBHn,iv:o2bMC8b1Pz/X67IcvXcTjblOyKNV2ja2qTX7NOgOukg=,tag:ySvXhfjaGirPLj0hKTYeLw==,type:str]
        sops:
            age:
                - enc: |
                    -----BEGIN AGE ENCRYPTED FILE-----
                    YWdlLWVuY3J5cHRpb24ub3JnL3YxCi0+IFgyNTUxOSBrY25DbjQwNE5VV2VMa0lJ
                    WFNtWm5WcXFpRTJaclVrcmRIUWVGTXlRZlVFCm10V3ZSbS9VREp5SXlPTVp6cGg4
                    RTRZTHhXKzlQZjJZYmo1RzBiY0NpMjgKLS0tIEJkNjE4Sjloc09MME42UThSdWtu
                    OFFldkwyVzBINHhmOEVWcFl2eFZmSk0KkZ0Jv9eMfS4PXhcXg1RpYxeyrFbot9Ep
                    LJ6FbwjeoCMZvrT2MQsXJNP1xFlFsheUxfc3Eu8BFZmgpjsRmKKieQ==
                    -----END AGE ENCRYPTED FILE-----
                  recipient: age1tnxctj3m25cmjtgmdjtgxmp649f3ea6793fnugdgtnz6vg976s9sa5v5gp
            encrypted_regex: ^values$
            lastmodified: "2026-12-30T03:24:59Z"
            mac: ENC[AES256_GCM,data:MCIRDnZRSMTJb3omLc3j5x12yd05abTABdLnA74vh8VOf96UGROxIXn9w7GB1+kYphkXdYLpBZ524EJtmKazphRLqxhKh09GqXynH5XvR681Xpy3gEz/X1JbzagHHOV15fgpgPTo4m6dvLnFzvq5AYMmS46BJKCz2NhEsFSegtA=,iv:nk4ZYMRwo5wevUx+TuLLPXo0syMtDKWlhZzlNGhtuao=,tag:AMeKvH5e4S+4fFVuq2vPBw==,type:str]
            version: 3.13.1
    steps:
      - step: start
        objects:
          ConfigMap/keep: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: ConfigMap, data: {a: one}, metadata: {name: keep, namespace: sops-helm-values, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: sops-helm-values}}}}
          ConfigMap/shown: {uid: 1, owners: [HelmRelease/web], manifest: {apiVersion: v1, data: {name: web, token: dmFsdWUtb25l}, kind: ConfigMap, metadata: {namespace: sops-helm-values, labels: {helm.toolkit.fluxcd.io/name: web, helm.toolkit.fluxcd.io/namespace: sops-helm-values}, name: shown}}, release: sops-helm-values/web#1, held: d08dca6e0a5b}
          GitRepository/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, metadata: {name: flux-system, namespace: sops-helm-values, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: sops-helm-values}}, spec: {interval: 10h, ref: {branch: main}, url: http://SERVER/git/sops-helm-values}}}
          HelmRelease/web: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: web, namespace: sops-helm-values, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: sops-helm-values}}, spec: {chart: {spec: {chart: ./charts/web, sourceRef: {kind: GitRepository, name: flux-system}}}, install: {disableWait: true}, interval: 10h, uninstall: {disableWait: true}, upgrade: {disableWait: true}, values: {token: value-one}}}}
          Kustomization/apps: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: apps, namespace: sops-helm-values, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: sops-helm-values}}, spec: {decryption: {provider: sops, secretRef: {name: age-key}}, interval: 10h, path: ./apps, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
          Kustomization/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: flux-system, namespace: sops-helm-values, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: sops-helm-values}}, spec: {interval: 10h, path: ./clusters/lab, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
  - versions:
      - flux: 2.9.4
        source-controller: 1.9.1
        kustomize-controller: 1.9.4
        helm-controller: 1.6.2
        source-watcher: 2.2.1
        flux-operator: 0.58.0
    sealed:
      - |
        apiVersion: helm.toolkit.fluxcd.io/v2
        kind: HelmRelease
        metadata:
            namespace: sops-helm-values
            name: web
        spec:
            interval: 10h
            chart:
                spec:
                    chart: ./charts/web
                    sourceRef:
                        kind: GitRepository
                        name: flux-system
            install:
                disableWait: true
            upgrade:
                disableWait: true
            uninstall:
                disableWait: true
            values:
                token: ENC[AES256_GCM,data:sDcspIqJzEj5,iv:b/61+Upt1RdZHuZ4LBfdGY39zBqbsLailywybNbelBU=,tag:41hjOt4v3FWFYt8QG+NwpQ==,type:str]
        sops:
            age:
                - enc: |
                    -----BEGIN AGE ENCRYPTED FILE-----
                    YWdlLWVuY3J5cHRpb24ub3JnL3YxCi0+IFgyNTUxOSAxY3FyanlyQTNZcHVjZldN
                    RVJvNXEzUldpZEhrWWJ6akcxNEYwQ25WL1hFCjR3Nmx1YmRCbHg3MHlVNno0c3BW
                    YkZienNCZk12cU81Q0UwbjNXTlBhSjQKLS0tIElZWkpBVER1SklLMnkxMUFkL0NN
                    Wm9QdmR5YVJTTEtxUERjY0RaSmFQN3cKGMlOcRzj6LG+N1oC7mpA5McAkPyC6bbX
                    VHEmd4ik+hfWTDW4hsP0Cw24xbJlYVLXzCZ+QblLbuBeFvDSpCevaQ==
                    -----END AGE ENCRYPTED FILE-----
                  recipient: age1h9j9aqrn93cdfywckyhx4ytjy30t5wutnh90nfltv8faape67u6smnz3zv
            encrypted_regex: ^values$
            lastmodified: "2026-12-30T02:58:53Z"
            mac: ENC[AES256_GCM,data:VAofd1I1cham1JDA8SyQyVULqzlWcKRM50X3BO4jatGr1VLsaWqTCFn3amP/ix9dppN+uP0Nf5BfWH83kWxyQr94JpJZQ+A2rFDmsZIQil9aqBEi9hwVzVvGsS06LkVxLVF5Wvcy6dMttjdClply8VPfs75GvGyaUaVE4cNYX1o=,iv:i4OKmqcKbqScp/rR28sJzv3ff6N/Y5d7rlkWHDD3RF8=,tag:3xa+sCaN4BQ+dqPzBQZGOA==,type:str]
            version: 3.13.1
    steps:
      - step: start
        objects:
          ConfigMap/keep: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: ConfigMap, data: {a: one}, metadata: {name: keep, namespace: sops-helm-values, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: sops-helm-values}}}}
          ConfigMap/shown: {uid: 1, owners: [HelmRelease/web], manifest: {apiVersion: v1, data: {name: web, token: dmFsdWUtb25l}, kind: ConfigMap, metadata: {namespace: sops-helm-values, labels: {helm.toolkit.fluxcd.io/name: web, helm.toolkit.fluxcd.io/namespace: sops-helm-values}, name: shown}}, release: sops-helm-values/web#1, held: d08dca6e0a5b}
          GitRepository/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, metadata: {name: flux-system, namespace: sops-helm-values, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: sops-helm-values}}, spec: {interval: 10h, ref: {branch: main}, url: http://SERVER/git/sops-helm-values}}}
          HelmRelease/web: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: web, namespace: sops-helm-values, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: sops-helm-values}}, spec: {chart: {spec: {chart: ./charts/web, sourceRef: {kind: GitRepository, name: flux-system}}}, install: {disableWait: true}, interval: 10h, uninstall: {disableWait: true}, upgrade: {disableWait: true}, values: {token: value-one}}}}
          Kustomization/apps: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: apps, namespace: sops-helm-values, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: sops-helm-values}}, spec: {decryption: {provider: sops, secretRef: {name: age-key}}, interval: 10h, path: ./apps, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
          Kustomization/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: flux-system, namespace: sops-helm-values, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: sops-helm-values}}, spec: {interval: 10h, path: ./clusters/lab, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}

# Written by `npm run conformance:record`. Do not edit.
inputs: 31137d15b297
runs:
  - versions:
      - flux: 2.9.4
        source-controller: 1.9.1
        kustomize-controller: 1.9.4
        helm-controller: 1.6.2
        source-watcher: 2.2.1
        flux-operator: 0.58.0
    sealed:
      - |
        apiVersion: v1
        kind: ConfigMap
        metadata:
            namespace: sops-without-decryption
            name: it
        data:
            a: ENC[AES256_GCM,data:cwts,iv:BWSmrkQb3xlqz1ZsSX5Slq6+beLaGabkEM/GhKDYhJ4=,tag:CawtEPlYfeCrLtxmciqHLQ==,type:str]
        sops:
            age:
                - enc: |
                    -----BEGIN AGE ENCRYPTED FILE-----
                    YWdlLWVuY3J5cHRpb24ub3JnL3YxCi0+IFgyNTUxOSBzSHdVTGoxTUR5c3ZOY2t2
                    SUhwKzFxWGFtU3hEK0thRUFrWGtaRFhxRkFBCktpUGhtUkx5MnZBbDlKajZDWk9D
                    bFdsbisvbjJYVUNFbWpLUE9aeG5hZm8KLS0tIGdLZWNSMHcxMlFQQzRDMkdPKzNH
                    ZUJQNGtpY1lvUzBFelNwVlRIeXZpZTgKNVlj3YzVxSbo8gfnSdpV0iwu85M2gr1Z
                    +6uEdNl18NyPJ+KTCCNEdt/rlIn9/8FHebrXuEM6afG79S8ho+57JQ==
                    -----END AGE ENCRYPTED FILE-----
                  recipient: age1wg3vl2p7qy8fsqymeg6syswsf6ygspswd9wmk6u9qwz9xqemldhshxtrmv
            encrypted_regex: ^(data|stringData)$
            lastmodified: "2026-12-30T02:59:07Z"
            mac: ENC[AES256_GCM,data:KAqwWyYDalxdiNUziJe+FX4vNR+BggLN1+iWr+dVZkZcoCVmq3ug9DyKJ/hbQ99NxiASAA1ezU07q1gw+OEyzriaFiKYeLBGxCGQ74+Ni5n+dFr8q+XfbEEan9EzZzFxvSzXnvPnRtLvEBA8hzg1mFjMY1iO8c6RmQvfaXRjZNE=,iv:gYusNLAPXlNyR6S/h36Pf6DZlqVWkUrittjbWHbffso=,tag:mkrgBqi2Hhqzk7SxVAK7zA==,type:str]
            version: 3.13.1
      - |
        apiVersion: source.toolkit.fluxcd.io/v1
        kind: GitRepository
        metadata:
            namespace: sops-without-decryption
            name: it
        spec:
            interval: 10h
            url: http://127.0.0.1:40863/git/sops-without-decryption
            ref:
                branch: main
            ignore: ENC[AES256_GCM,data:A8cIrAg=,iv:mu/OZ1rERB3ME3TPSDkb8w300h9Mmj1IWZhlvMV2PVY=,tag:FiwPPCP7lQri4XNAJzoMIw==,type:str]
        sops:
            age:
                - enc: |
                    -----BEGIN AGE ENCRYPTED FILE-----
                    YWdlLWVuY3J5cHRpb24ub3JnL3YxCi0+IFgyNTUxOSB1YzhaQkxqVlQ2MmlKd2NT
                    VURhTkN2MFhSNUQ4aER3Rlc4OFZVL0hWK0JBCnVkbjJieVFvdVp0Uk5Dc3lEbHBv
                    c1FVempIdVJTQ2haRGhrNGRUNDZtU28KLS0tIGxGajZSMGV3MldOK3ZyV3dqWEJo
                    S0FSMTVyUmNGQVdxd0IvZTlhbGI3SHcKvzLxypegrolnsCmZcfodDJ34H+dqR7IJ
                    MdotlvXPCu8vImEiYvjgoaDa1YBgCP2DXpezZ/SFNmZqLFoTYyCciA==
                    -----END AGE ENCRYPTED FILE-----
                  recipient: age1wg3vl2p7qy8fsqymeg6syswsf6ygspswd9wmk6u9qwz9xqemldhshxtrmv
            encrypted_regex: ^ignore$
            lastmodified: "2026-12-30T02:59:19Z"
            mac: ENC[AES256_GCM,data:55CJrbMJfik2BY+qp3bKsq68x/tAI0l57zCTq1T+imrbA3zzVlQp/UEYFoXZ6Cm9JuwvtiNy62oBrIDsvdI/GGmesMMha+tBeG/GRC3XyCbYIXmP0mpRth66ptj73tcp9hfeVu1cXWVwbhxPpcGtSAK8O6BJNaYADbQXTMEUIs8=,iv:b5fmGGGFe+ycYLkipUeIK/QTGBmmvOVLpGcqU7rpxCw=,tag:Kd5VaakUHaXjbz+zDQdiDg==,type:str]
            version: 3.13.1
      - |
        apiVersion: v1
        kind: Secret
        metadata:
            namespace: sops-without-decryption
            name: it
        data:
            token: ENC[AES256_GCM,data:vc36cYU4b0u2nNMf,iv:WjDmwwjWnJwxfkU0MdwKgogae3m+2Znq6dn3Ng/9C2s=,tag:+nt4mX2Uvp+mJgemP1YMpA==,type:str]
        sops:
            age:
                - enc: |
                    -----BEGIN AGE ENCRYPTED FILE-----
                    YWdlLWVuY3J5cHRpb24ub3JnL3YxCi0+IFgyNTUxOSBZc0lBZUQrclBHb0NMeDlR
                    YUU1N0EwcWVsQ2xkZ1p3VFpnSXNSV3hrWkFVCjFYUzZ2SkpvUFNYWkpwZ3lhLzFJ
                    NVB2eGgxb2NlWE1tdmhaWVZTajNuSnMKLS0tIG5JT2RJU0ZmUHFuQUYvdzNwNm9k
                    eG5GS2R5cHN3SUhpRkREeXQ5L0RQNUUKRlbyYfzRjSViDYr041IJqbH+3aEHwO++
                    FgXD1syxJNngH18Udja4HenwOinP9kVIfGK+de/HnWXKr2Pv4inTLA==
                    -----END AGE ENCRYPTED FILE-----
                  recipient: age1wg3vl2p7qy8fsqymeg6syswsf6ygspswd9wmk6u9qwz9xqemldhshxtrmv
            encrypted_regex: ^(data|stringData)$
            lastmodified: "2026-12-30T02:59:22Z"
            mac: ENC[AES256_GCM,data:C8jLcWd79LlkARJOqWd+o9bC5uyqUwf4W7jIICp38aQLxEHmSdirc/UgbNHBUQu7IJHMXQZ4nqrg2xTOhKc74eh5aNl6MSYNtm0hc4Uo7BxgxwWDpocVSVGHlo/WTBEjvPcVsZeYIQKMP8QJVLvrfJurbWutMNmX6WXHWpgC++g=,iv:ih0aaCiwqcXwcgEjoCl1Z/ipJ/96HB+bDOnLsyBk/CA=,tag:k+meYxo3FRbloLl5pfBV+Q==,type:str]
            version: 3.13.1
      - |
        apiVersion: v1
        kind: Secret
        metadata:
            namespace: sops-without-decryption
            name: it
        stringData:
            token: ENC[AES256_GCM,data:YE7enEwGD1v3,iv:PDGoRicvZZgX3iOQ1vHYebLZKIT6Hmf+Ihz/Yv/isc0=,tag:WKwz34CDDJwGvsRWNfRTBQ==,type:str]
        sops:
            age:
                - enc: |
                    -----BEGIN AGE ENCRYPTED FILE-----
                    YWdlLWVuY3J5cHRpb24ub3JnL3YxCi0+IFgyNTUxOSB0ZTBNelNqdm9nTzhIT0VM
                    b1l0TVpGSStHalpYRlVvVVRBRG15VFlYQmdzCmFvRXNjdjlUYU1GamVJN1IvN2k3
                    cHJNQ21HeW4rLzBPUUN3MlNZWWtiVGMKLS0tIGc5OXRnVDg5d0pXQkdwRUhPTEVK
                    cUZaQUdOZXFrL1FZd2w2R04wbDlybmsKWQfjgOdjp2h8G8LxrEVVsEEsb/9CYvbZ
                    65FYqNKxSbzIqaERx1yRRxrELPATNrEH/TCtuHmzMWTZPF3yF4I5uw==
                    -----END AGE ENCRYPTED FILE-----
                  recipient: age1wg3vl2p7qy8fsqymeg6syswsf6ygspswd9wmk6u9qwz9xqemldhshxtrmv
            encrypted_regex: ^(data|stringData)$
            lastmodified: "2026-12-30T02:59:38Z"
            mac: ENC[AES256_GCM,data:eE5TqxGsFssI9j8EkmKU6MFmK7nNux3bOcYDOxzDzAqavWEa3Qm2d1oFlSBWn+ckP6LyrRAt1YFDLiyZz2NFTjvAjE+P4rJfFI9nlU2RxziiIHwB/7F4qrc3ZTgt88kqt/YhDRFDsTFQ1CGDjy5FrK9/Jt9ACYHZ3e6lZxaGbKE=,iv:3LRhNRZyhpKk9IeAdNRRUXg56hjIWx2Gl4KNxqSrdKA=,tag:8XfBwewVNZtx0fFysysmRg==,type:str]
            version: 3.13.1
    steps:
      - step: start
        objects:
          ConfigMap/keep: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: ConfigMap, data: {a: one}, metadata: {name: keep, namespace: sops-without-decryption, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: sops-without-decryption}}}}
          GitRepository/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, metadata: {name: flux-system, namespace: sops-without-decryption, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: sops-without-decryption}}, spec: {interval: 10h, ref: {branch: main}, url: http://SERVER/git/sops-without-decryption}}}
          Kustomization/apps: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: apps, namespace: sops-without-decryption, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: sops-without-decryption}}, spec: {interval: 10h, path: ./apps, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
          Kustomization/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: flux-system, namespace: sops-without-decryption, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: sops-without-decryption}}, spec: {interval: 10h, path: ./clusters/lab, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
      - step: a ConfigMap
        objects:
          ConfigMap/it: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: ConfigMap, data: {a: 'ENC[AES256_GCM,data:cwts,iv:BWSmrkQb3xlqz1ZsSX5Slq6+beLaGabkEM/GhKDYhJ4=,tag:CawtEPlYfeCrLtxmciqHLQ==,type:str]'}, metadata: {name: it, namespace: sops-without-decryption, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: sops-without-decryption}}}}
      - step: a custom resource
        refused:
          Kustomization/apps: 'ReconciliationFailed: GitRepository/sops-without-decryption/it dry-run failed: failed to create typed patch object (sops-without-decryption/it; source.toolkit.fluxcd.io/v1, Kind=GitRepository): .sops: field not declared in schema'
        objects: {}
      - step: a Secret's data
        refused:
          Kustomization/apps: 'ReconciliationFailed: Secret/sops-without-decryption/it is SOPS encrypted, configuring decryption is required for this secret to be reconciled'
        objects: {}
      - step: a Secret's stringData
        objects:
          ConfigMap/it: null
          Secret/it: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: Secret, data: {token: RU5DW0FFUzI1Nl9HQ00sZGF0YTpZRTdlbkV3R0QxdjMsaXY6UERHb1JpY3ZaWmdYM2lPUTF2SFllYkxaS0lUNkhtZitJaHovWXYvaXNjMD0sdGFnOldLd3ozNENEREp3R3ZzUldOZlJUQlE9PSx0eXBlOnN0cl0=}, metadata: {name: it, namespace: sops-without-decryption, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: sops-without-decryption}}}}

# Written by `npm run conformance:record`. Do not edit.
inputs: 31137d15b297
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
        apiVersion: v1
        kind: ConfigMap
        metadata:
            namespace: sops-without-decryption
            name: it
        data:
            a: ENC[AES256_GCM,data:jFUX,iv:h/mWz83423Yl92v+8Mp16vU6loaokNupef1FlvqZ9SM=,tag:aO3WYqS5QlHcl3x8gUNPZQ==,type:str]
        sops:
            age:
                - enc: |
                    -----BEGIN AGE ENCRYPTED FILE-----
                    YWdlLWVuY3J5cHRpb24ub3JnL3YxCi0+IFgyNTUxOSBsa0ZaKzdiT1crZTZLb00x
                    VkM4VnI0MTZwRDlzQUNxNW1uT29DYjlsOVRvCjlaMmRNSnJVaU53dnJYNjdFNVhH
                    M2dvVDBqYzY3a0NORGRaRzdJdzk1QmcKLS0tIGtmSWF1WW5hZTRVbnRnREppMm5H
                    YWlJTVI4bFdVZFl0ekdlbmppZElYMW8Kh5G1qge+y9/YBwG2IAGC8kVNvgb3aFjN
                    2FTucAIVAj9IZ5jigzDTPtTYC2Qzr7xEfhuBJSjY9t1EX2E7kQxlCA==
                    -----END AGE ENCRYPTED FILE-----
                  recipient: age1t84nywpgewv080q8dfja03c5rs9ydzfeduqnl5xlh0u55dselvas2jnqjh
            encrypted_regex: ^(data|stringData)$
            lastmodified: "2026-12-30T03:23:49Z"
            mac: ENC[AES256_GCM,data:F4an6IV+N+2PLpVfjZG+72l4JN0cWjR5M1csf5hEZvZfvYctiCxj4T8yt/bfw+jOcQyanOXLe8rjrMnm2ikav2RBxH4cWNi/ONqzNIiYG/UKEPaW0Ws2qYAWpp7QBsH322jdnb8DcLcpWHI8hXgB5Gd5ltX1x9W7zxxeTfHDD+s=,iv:+tW3q0NqMJp9zsCYS0NqhCSrzL5P5ltZOiJzGt9WoXc=,tag:NVehRbb08pMakGhb3zi5XQ==,type:str]
            version: 3.13.1
      - |
        apiVersion: source.toolkit.fluxcd.io/v1
        kind: GitRepository
        metadata:
            namespace: sops-without-decryption
            name: it
        spec:
            interval: 10h
            url: http://127.0.0.1:33363/git/sops-without-decryption
            ref:
                branch: main
            ignore: ENC[AES256_GCM,data:YYDTn6s=,iv:LDWm7SV5ABUTNQVOiL2wiCl7ZbIEi03/31p5LtJA/6c=,tag:OtuA360VjZ0tppKDaZrNkw==,type:str]
        sops:
            age:
                - enc: |
                    -----BEGIN AGE ENCRYPTED FILE-----
                    YWdlLWVuY3J5cHRpb24ub3JnL3YxCi0+IFgyNTUxOSBqWTQrVW45dU9SUHN3all0
                    UEl3UWlsZjdTT2hBMVpnUGpZM1dOUnJHVGc4CjRTVHozNlNjOXhvRVZiSTE2elFU
                    Nys5VjJoek1qY1dWRWVsWWFSSE56YkEKLS0tIEFCUDhDTGhtcVNxMXlGUk9tN0h4
                    SE1VZnhraHNMbkVjTjc2RThOZUFnenMKREE0/W4uAk/KqD3tD0UxGcwq+O5enShV
                    xpiUuG4purQyrNpbpSAM4FJN91YyLtc9wtXJe9Hr/dG/TvIK7o5+Lw==
                    -----END AGE ENCRYPTED FILE-----
                  recipient: age1t84nywpgewv080q8dfja03c5rs9ydzfeduqnl5xlh0u55dselvas2jnqjh
            encrypted_regex: ^ignore$
            lastmodified: "2026-12-30T03:24:17Z"
            mac: ENC[AES256_GCM,data:eD8OBs+5SEEe07ObilHItB0VTYFMqjoRCK3xb6kUMRrbrro5+p4W3efY2fQ4PskmTfOisg5Vdw4TA7Yj62auuVRyOU24YeRIYr0h5IGVM4fMJU1n/Q64BgE/h4oyytT5sD1KPEqed/Yc4C9Iyhv7TCRORRKUuEi0IksphyIeIYU=,iv:8tUJsXK3E2/fcf/iNlKpPbX6czj/4EM1pFUXWNfFK34=,tag:pFEhDnk0RY9aO/3Kpk0whQ==,type:str]
            version: 3.13.1
      - |
        apiVersion: v1
        kind: Secret
        metadata:
            namespace: sops-without-decryption
            name: it
        data:
            token: ENC[AES256_GCM,data:VPm1liR1slOXKhnF,iv:t6r5xLkpGGccWCgh9EQkczMOrSPyHZBx8IJE6hZw/IE=,tag:jWS9deJmlESACb9J0YQ4kw==,type:str]
        sops:
            age:
                - enc: |
                    -----BEGIN AGE ENCRYPTED FILE-----
                    YWdlLWVuY3J5cHRpb24ub3JnL3YxCi0+IFgyNTUxOSBUWklQZ2kyZzNMMGZhNWRM
                    aU5STk93SWYrU29wbFYvbmlJMUNtOHV0alJvClNDanVOaHNmU2JxTWJianN6V3A2
                    bGNrcUZOdkMzQ1VqS1N1YWJKQXo0TFEKLS0tIHFacHF2UDVSVkdFeEpqYjNpUVpO
                    UXhxbzFKZUNLVDhGMFB6eTJPWEVQdjgKOw6Sh+eeFxvBVGIUYZ2UhWION6WsFPRo
                    TkddOiAHHnTKODpK+oSEkVH+z7AVdijtvis0ubL7MN+SBa+9D/+5wg==
                    -----END AGE ENCRYPTED FILE-----
                  recipient: age1t84nywpgewv080q8dfja03c5rs9ydzfeduqnl5xlh0u55dselvas2jnqjh
            encrypted_regex: ^(data|stringData)$
            lastmodified: "2026-12-30T03:24:54Z"
            mac: ENC[AES256_GCM,data:2rMEGKmCha3MHiJFZgHn8F4lH7CCaX0BlHyMdsOSdbPw3XYPEjdUfjDgg2tW4em63jtiGTWZH+0xA5OXZ6E1CqR4SIjuFzu8fP+1T+UJZO2D2PorNNXmYH96iiCZW8k9IYxXrfN+TK3DNpAgHljHAQu58MPn6+uOwmiGh/cTQH0=,iv:BEAH5pUiz1LZ3E/qHmTYNIi4asuxkDI4lw89I8ezLq0=,tag:9gv8O5pWPIfcJkSCdtaBUA==,type:str]
            version: 3.13.1
      - |
        apiVersion: v1
        kind: Secret
        metadata:
            namespace: sops-without-decryption
            name: it
        stringData:
            token: ENC[AES256_GCM,data:3Ddpdy91DUiW,iv:lEXmw0j4VW0q6XzqY/wZNTg0Q8ky9B0Ui6ZZnJMToc0=,tag:FZiKYKyYMPz4BW8+Og2C8g==,type:str]
        sops:
            age:
                - enc: |
                    -----BEGIN AGE ENCRYPTED FILE-----
                    YWdlLWVuY3J5cHRpb24ub3JnL3YxCi0+IFgyNTUxOSBmVTNNR2NWNUJxU3hwckZJ
                    KzZkSzBKTlNZOFB2QlQ1cFhLTnJNNnV2UkM4Ck5tK1lTUDdVcU5BMVc4MWl4d2Fw
                    UVJ0ZFFYRmtxNHlrV0dQT2FHRU5DU1EKLS0tIG93UFNwZm5wTHowOFBMWlZFSXdr
                    QllqWWRXRE10RlB6L2swVWl5bWFrODgK3U7AqpOgfigGhB1RwVSyv3H43yM8y9CL
                    0KHgQUIEP27OSPDzTy8jpDj9TZwuoEZ+HqWCrjkBr+9FAvjWk6+G4g==
                    -----END AGE ENCRYPTED FILE-----
                  recipient: age1t84nywpgewv080q8dfja03c5rs9ydzfeduqnl5xlh0u55dselvas2jnqjh
            encrypted_regex: ^(data|stringData)$
            lastmodified: "2026-12-30T03:25:45Z"
            mac: ENC[AES256_GCM,data:ET8S5+mZTL8InqP9XtH+l5xyJ2p/yykWVq9qUKikjiJs0HBGyxFrrNfPyH2unWTX7nlY4F8uDdRyZXMBfrBrzYxEvUL0TjT6WexcVLIHCDQt+NS9vX8ds4c2NLa+yxNjVVikwjm3UYzlLIgWt0HFKxrc8zCwsU1k+QEtkatY4dQ=,iv:Hd4VNSVb+MU5ahKr/olIvHgYXi/6h9Na3OR4ag6oLRI=,tag:KURt7l5+iVZESqARm/B2ZA==,type:str]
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
          ConfigMap/it: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: ConfigMap, data: {a: 'ENC[AES256_GCM,data:jFUX,iv:h/mWz83423Yl92v+8Mp16vU6loaokNupef1FlvqZ9SM=,tag:aO3WYqS5QlHcl3x8gUNPZQ==,type:str]'}, metadata: {name: it, namespace: sops-without-decryption, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: sops-without-decryption}}}}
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
          Secret/it: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: Secret, data: {token: RU5DW0FFUzI1Nl9HQ00sZGF0YTozRGRwZHk5MURVaVcsaXY6bEVYbXcwajRWVzBxNlh6cVkvd1pOVGcwUThreTlCMFVpNlpabkpNVG9jMD0sdGFnOkZaaUtZS3lZTVB6NEJXOCtPZzJDOGc9PSx0eXBlOnN0cl0=}, metadata: {name: it, namespace: sops-without-decryption, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: sops-without-decryption}}}}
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

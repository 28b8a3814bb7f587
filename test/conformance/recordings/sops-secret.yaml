# Written by `npm run conformance:record`. Do not edit.
inputs: d4696494d4b9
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
        kind: Secret
        metadata:
            namespace: sops-secret
            name: it
        stringData:
            token: ENC[AES256_GCM,data:8vZ6PzAag+Ca,iv:XrKi3/IJrfnjB0SQEQuVVuLHTC7jHzPhB2a1i7TT5nA=,tag:LCHLCkIkBIqIK4T2qEEV4A==,type:str]
        sops:
            age:
                - enc: |
                    -----BEGIN AGE ENCRYPTED FILE-----
                    YWdlLWVuY3J5cHRpb24ub3JnL3YxCi0+IFgyNTUxOSBtL3hjS3FzUkd5OGl4RHFP
                    SVlISThMZWhXbTB2Q2NsR05CUXpXdDRIempJClczaWNMajVLK1VHUnIzbnhrZTEw
                    VVh5Mk14L1hPNytyeUlIRkxhRktqalUKLS0tIFc1WDdCOUFOeFJTY1Y3RVJyQ3dP
                    c25IMTJDWlpvQWtkNjN5L29ZT2UxdXcKbN1Oqy39z2Dt5OLvuwz5fbchpxR/Ei+d
                    iIOiOoFd1Q7sdyAxOCUbexc+n5ueXgWmnp6rquPCOsosPJjPfJezTQ==
                    -----END AGE ENCRYPTED FILE-----
                  recipient: age15kgkamrld55az86479jdwfkg8vx7f7ydfpg2freysexpkhwvtcxq9stehx
            encrypted_regex: ^(data|stringData)$
            lastmodified: "2026-12-30T03:23:06Z"
            mac: ENC[AES256_GCM,data:Y1idnXiwDnnfMzhpsvI42eeJDB4DfULe4sCC49FCMAGRRaAcIRWw05whkAkajQlMOTjXEjd7wZ7hCWtJ4MB5BW2MuIad6kBMBk7FDgeNEQGqMSBvWxh1aa6veSIJEUzdhNiznJ/bFR6ycfizKo1qL6xgSeJoHY4zfUJABgYJnts=,iv:FXZeacDk6vHrFJThksfGrC1GO8bVBvIBHgzIodWgna4=,tag:sHyTopovoPol+s5y7fSHBA==,type:str]
            version: 3.13.1
      - |
        apiVersion: v1
        kind: Secret
        metadata:
            namespace: sops-secret
            name: it
        stringData:
            token: ENC[AES256_GCM,data:0x1rbso3dsG1,iv:6zUq4HDMXqdCACHcfiI2lVEqRZTisC1rUzMDCQReXH8=,tag:ZUS2Lep8ZO53CagMxpRHKQ==,type:str]
            user: ENC[AES256_GCM,data:p9MZ6PFYhw==,iv:IVdy+0ppJDHiHpgllVy67lzJdIiaofo3p0qBgBmBUBc=,tag:7DnJe9JNYACji02UD+QNcg==,type:str]
        sops:
            age:
                - enc: |
                    -----BEGIN AGE ENCRYPTED FILE-----
                    YWdlLWVuY3J5cHRpb24ub3JnL3YxCi0+IFgyNTUxOSA5SWdwSHBmNzZnMldWZHJR
                    ZXZxaDdPT3NKejJMNEVpNmlBb09XSXlaYWlJCjRkQWk4UDFveTlxOG56bXdtVG9h
                    U08zc2Yzc1lqa1kvcnVPbWF2WUtvREkKLS0tIE5uakdUTEJwTThqbitwcU1GcGVU
                    RktTOUJwdDB3SGJSbEN5K2tscFJnL0kKdcVk0ko1XlMijwnwQpe8MYhHlyWpZqVB
                    kHfiMDFdBkJBCA+KxVonDstRT4SOejCyUekrN3fEXzyEcsTaiaFBsQ==
                    -----END AGE ENCRYPTED FILE-----
                  recipient: age15kgkamrld55az86479jdwfkg8vx7f7ydfpg2freysexpkhwvtcxq9stehx
            encrypted_regex: ^(data|stringData)$
            lastmodified: "2026-12-30T03:23:54Z"
            mac: ENC[AES256_GCM,data:46u2GNl1G9wZSDupQ2sTRuqqCWrNl9ZGCGQCIV+XeWKHrQq+K+vxE4/XQ7BCEtghKXIAfQ1zfBFNjNK/PzzRTHWQ84EiHTV8dR7BexA6xHYLW+IYDURxxWXXDbQ97Z/gCGjuJxMp421KSy622mabNQnmRSIODzpCtbU/00jSnBA=,iv:cLGYWxpgVkLP2+f9byQrN5vzdk2OICmdSbFLAuvnsvg=,tag:4hGhebD5cC49o0imOrdzUg==,type:str]
            version: 3.13.1
      - |
        apiVersion: v1
        kind: ConfigMap
        metadata:
            namespace: sops-secret
            name: map
        data:
            a: ENC[AES256_GCM,data:RdFkKK0RWouP4CU=,iv:LU1vziEO/7YUEJG2ZBbGqCw84/aXHrl+RUKPWlpNmXI=,tag:g/UrUrzJCIygTvwb5yTIDg==,type:str]
        sops:
            age:
                - enc: |
                    -----BEGIN AGE ENCRYPTED FILE-----
                    YWdlLWVuY3J5cHRpb24ub3JnL3YxCi0+IFgyNTUxOSBFa0FxVGQ5MGFYZ2VNbVI3
                    UHpBU2djeDR2emw0SXErSjZvbEMvL3lZd3dVCmlPRC9tSmtJRHAvdENQYnV4TDdm
                    UHRLVnRBczZKR1pHR0l3a0d5U21nUE0KLS0tIFVvM1FUc0R5aXNRQ2NLN0lhQXM4
                    a2lMWE9ybTdWMnpCZk11TUZDMmg0TEkKL5XqJI2KQkoTyqvr97q4lKnz4Ex5w5k3
                    xauJqKJExUuDQgA1pZ//5xOubzjEt+JKkuaqhbbMJavhWLb3GdKiEQ==
                    -----END AGE ENCRYPTED FILE-----
                  recipient: age15kgkamrld55az86479jdwfkg8vx7f7ydfpg2freysexpkhwvtcxq9stehx
            encrypted_regex: ^(data|stringData)$
            lastmodified: "2026-12-30T03:24:30Z"
            mac: ENC[AES256_GCM,data:kSF0dQIIuV9CAHggzT1Kj0cqFbH9STghGxN+H9QH3qG9CRry3hAc/xXcMWg+rokEOf73gYe+ZYv/AtiH53jg8QMZ4pSH3ULO/Bz0imX83ilR/lxY166YXrI1e451XDL3IA3OB145x80oACFuS2ni/YdvU7DP6sBwt9rBXZqUGho=,iv:QrMYshbq0bITfmPo9NhHzffqexLza/gFPh0C1tNx6LE=,tag:KWL4e2tP6PPEwV6M2J5p9g==,type:str]
            version: 3.13.1
    steps:
      - step: start
        objects:
          ConfigMap/keep: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: ConfigMap, data: {a: one}, metadata: {name: keep, namespace: sops-secret, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: sops-secret}}}}
          GitRepository/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, metadata: {name: flux-system, namespace: sops-secret, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: sops-secret}}, spec: {interval: 10h, ref: {branch: main}, url: http://SERVER/git/sops-secret}}}
          Kustomization/apps: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: apps, namespace: sops-secret, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: sops-secret}}, spec: {decryption: {provider: sops, secretRef: {name: age-key}}, interval: 10h, path: ./apps, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
          Kustomization/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: flux-system, namespace: sops-secret, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: sops-secret}}, spec: {interval: 10h, path: ./clusters/lab, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
          Secret/it: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: Secret, data: {token: dmFsdWUtb25l}, metadata: {name: it, namespace: sops-secret, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: sops-secret}}}}
      - step: change a value, and add a key
        objects:
          Secret/it: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: Secret, data: {token: dmFsdWUtdHdv, user: c29tZW9uZQ==}, metadata: {name: it, namespace: sops-secret, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: sops-secret}}}}
      - step: encrypt a ConfigMap
        objects:
          ConfigMap/map: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: ConfigMap, data: {a: value-three}, metadata: {name: map, namespace: sops-secret, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: sops-secret}}}}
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
        kind: Secret
        metadata:
            namespace: sops-secret
            name: it
        stringData:
            token: ENC[AES256_GCM,data:/TeSA1f+ULS1,iv:0oB4pmYaw6qGC6G/IFnfqu/JlUoDn+FUukbZFuc8m2o=,tag:C13f1bBm1z6+pV6Viq7dxg==,type:str]
        sops:
            age:
                - enc: |
                    -----BEGIN AGE ENCRYPTED FILE-----
                    YWdlLWVuY3J5cHRpb24ub3JnL3YxCi0+IFgyNTUxOSBVVG4xNjRvVSswQkVWakVl
                    L0pQQ0lSb0pFajVUZjM4SzMyNmpsTlNDL2hVCnQwQW93QWhhV3ZFSFM0TjZaVkg0
                    aUQ4dlBubGJNWEtaT2V4dUpNWWYyZzAKLS0tIFdHLzJ3Y1l0ZUl1dGZZVnZIdExX
                    Si9NUmlPbmlQWHJUQUd3M3ZrbHNWbncK8x85dXiWfqJeF2+kn6YbnKJHVBFCf7Zs
                    KAZOVt3ndnUDk18IfUjAc7R5mcFzF9FT36v37dlPT+Fs2D1r5v9kHA==
                    -----END AGE ENCRYPTED FILE-----
                  recipient: age12xplytsddy78gz0c3eek8euxulxjjyaak3t3vxg0etxdyan66u4s473yyx
            encrypted_regex: ^(data|stringData)$
            lastmodified: "2026-12-25T18:20:27Z"
            mac: ENC[AES256_GCM,data:k8WbK5rWfIglVUsCG9/K8GCRZtgkEf4dzmzZSadKG4qUT2/Odmr4equOfNiX30wNia44iYbW12sepyiaCe53/+2bMWGC+D+gi0hsCiNLEVM7C9vXaWkOBJ/BtrBNx6rX7SLOrR/qMKVNYOvlz2peeLFJQb0a+fi0zt4nDht+LLU=,iv:E5y60A9nrhmIeLyDqqIjsTGPdeJix4a70Al5AnG29SQ=,tag:Eq4RDjzEPIs7w6IQpCWMjA==,type:str]
            version: 3.13.1
      - |
        apiVersion: v1
        kind: Secret
        metadata:
            namespace: sops-secret
            name: it
        stringData:
            token: ENC[AES256_GCM,data:2Ei9fRD72mli,iv:ce5f62xX9ORxDyms8HZZ6DhRqURHI+Sqobdj2KnzNS8=,tag:V/a4DP5k/ovyMF+/P6lL+A==,type:str]
            user: ENC[AES256_GCM,data:/1y7tBmteg==,iv:algZ38zyOYdp1LwXLuwHbl71NSjjqRyf2ti1rv0D+WE=,tag:4ycDVPLqDaFwWsiejbg2Xg==,type:str]
        sops:
            age:
                - enc: |
                    -----BEGIN AGE ENCRYPTED FILE-----
                    YWdlLWVuY3J5cHRpb24ub3JnL3YxCi0+IFgyNTUxOSBTTDF1UFlSR3pRbmpLTHNR
                    Tk9nRWZpWjBNMENJWU5SbVpPd0RNY1ZPYWdZCldYRkI4cnBObmdkSDJ3aUp4Q1Zj
                    S2o5a0JDS2F2bGlUeW1GWFZkTkh5aXcKLS0tIGFrZHZVcUxjSFJJY3Vaa3dFRDBx
                    dnlGK2wxbEJDa1I1cnh6dXhERVhCblUKpq5auz9S8sxpKN06U21HQ7Bzw4ziJFMT
                    6FlkneL/u38HrkcsPrbgvGTKNKHEfihdmYkWzKOBmUENErDIBLHq5g==
                    -----END AGE ENCRYPTED FILE-----
                  recipient: age12xplytsddy78gz0c3eek8euxulxjjyaak3t3vxg0etxdyan66u4s473yyx
            encrypted_regex: ^(data|stringData)$
            lastmodified: "2026-12-25T18:21:36Z"
            mac: ENC[AES256_GCM,data:1jqwl7Hn/E9oeHUoyCrdHLDyQ9gsSANc5SxTMPKat1Fa3GJCvDdChh260hUdVgJU2ijUY9DHs6KqQH9+7S8BcE77/i9Q8YgmP/68J0yGVLzdzl//N9TyxWlhM+LEohOovd8agYadNZE0H/UVF2T4ZzmYHx7+4JwPPr3xj6WXSGQ=,iv:Rw5uZJ7RbKF93d6FTXfehuqw9twvN2E80LecJM5qvjs=,tag:B7elC8Uzf0/VEYf6r5jvjw==,type:str]
            version: 3.13.1
      - |
        apiVersion: v1
        kind: ConfigMap
        metadata:
            namespace: sops-secret
            name: map
        data:
            a: ENC[AES256_GCM,data:i0rQdQbpvBi7JcI=,iv:Oqp3EW6vD/fbqvqkXKP8pf8gR6mhtXRBoOG3bJvDtL4=,tag:4CQtmQ+FcbNa9roU9+NMFQ==,type:str]
        sops:
            age:
                - enc: |
                    -----BEGIN AGE ENCRYPTED FILE-----
                    YWdlLWVuY3J5cHRpb24ub3JnL3YxCi0+IFgyNTUxOSBSNDdOd3h5MGo5Z1VIREk5
                    TG5TN0E4ai90M3NPeDB2V1hmQ09SN1dDNDB3CjdqU0Rvd2xYTXVnM1pKeUk3YnNW
                    dWIyUDNqVkFuMXkvSzJiaUNYaGdqam8KLS0tIEllK0FIQTl4b0dsaVlzcGY0VDFO
                    WWdobUR3N1kwNEl3cm91V3FaK3pNdVUKtwSFt+Y39uUbFF/y+xoT5JQQyJ8qJTC4
                    TMvoT8mObLEkStp3RXB/M+bsZk3xsyVirhQ7uZRIecoBZIeGzl8gKQ==
                    -----END AGE ENCRYPTED FILE-----
                  recipient: age12xplytsddy78gz0c3eek8euxulxjjyaak3t3vxg0etxdyan66u4s473yyx
            encrypted_regex: ^(data|stringData)$
            lastmodified: "2026-12-25T18:22:18Z"
            mac: ENC[AES256_GCM,data:AYZGa1F984ncQmhy0PNmSybVeIKcrm2pYs+oBbT6t7HYs8QaIDBr4wmj6j6HLrADXDuPS6R84ahQo8+QrUeGbUWEsBPGZBdNhUU3dAB58Cq82IFpmb9ZkBFNhA7CCH92V/JBWc8EGV2REE0Cx8XHTYojDsMMnT9Z0ZAUD6oZeG8=,iv:+vBD9+bDXi51k0MUMWebZAhZU6Q9LMGSTLut4Gp4i+A=,tag:btKO5uVfgo7+Xb8cZqEifA==,type:str]
            version: 3.13.1
    steps:
      - step: start
        objects:
          ConfigMap/keep: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: ConfigMap, data: {a: one}, metadata: {name: keep, namespace: sops-secret, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: sops-secret}}}}
          GitRepository/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, metadata: {name: flux-system, namespace: sops-secret, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: sops-secret}}, spec: {interval: 10h, ref: {branch: main}, url: http://SERVER/git/sops-secret}}}
          Kustomization/apps: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: apps, namespace: sops-secret, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: sops-secret}}, spec: {decryption: {provider: sops, secretRef: {name: age-key}}, interval: 10h, path: ./apps, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
          Kustomization/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: flux-system, namespace: sops-secret, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: sops-secret}}, spec: {interval: 10h, path: ./clusters/lab, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
          Secret/it: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: Secret, data: {token: dmFsdWUtb25l}, metadata: {name: it, namespace: sops-secret, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: sops-secret}}}}
      - step: change a value, and add a key
        objects:
          Secret/it: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: Secret, data: {token: dmFsdWUtdHdv, user: c29tZW9uZQ==}, metadata: {name: it, namespace: sops-secret, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: sops-secret}}}}
      - step: encrypt a ConfigMap
        objects:
          ConfigMap/map: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: ConfigMap, data: {a: value-three}, metadata: {name: map, namespace: sops-secret, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: sops-secret}}}}

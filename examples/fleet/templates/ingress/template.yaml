# yaml-language-server: $schema=../../../../schemas/template.json
apiVersion: kustodian.io/v1
kind: Template
metadata:
  name: ingress
spec:
  kustomizations:
    - name: controller
      path: ./controller
      namespace:
        default: ingress
        create: true
      substitutions:
        - name: ingress_ip
        - name: replicas
          default: 1
        - type: helm
          name: traefik_version
          default: 37.1.2
          constraint: ^37.0.0
          helm:
            chart: traefik
            repository: https://traefik.github.io/charts

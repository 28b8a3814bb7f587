# yaml-language-server: $schema=../../../../schemas/template.json
apiVersion: kustodian.io/v1
kind: Template
metadata:
  name: shop
spec:
  versions:
    - name: shop_version
      default: 1.27.4
      constraint: ^1.27.0
      registry:
        image: registry.example.com/shop/web
  kustomizations:
    - name: web
      path: ./web
      namespace:
        default: shop
        create: true
      depends_on:
        - postgres/database
        - ingress/controller
        - cert-manager/issuer
      substitutions:
        - name: domain
        - name: subdomain
          default: shop
        - name: replicas
          default: 1
        - name: log_level
          default: info

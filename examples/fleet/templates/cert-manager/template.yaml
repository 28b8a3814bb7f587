# yaml-language-server: $schema=../../../../schemas/template.json
apiVersion: kustodian.io/v1
kind: Template
metadata:
  name: cert-manager
spec:
  kustomizations:
    - name: controller
      path: ./controller
      namespace:
        default: cert-manager
        create: true
      timeout: 10m
      substitutions:
        - type: helm
          name: cert_manager_version
          default: v1.18.2
          constraint: ^1.18.0
          helm:
            chart: cert-manager
            repository: https://charts.jetstack.io
    - name: issuer
      path: ./issuer
      depends_on: [controller]
      substitutions:
        - name: domain
        - name: acme_server
          default: https://acme-staging-v02.api.letsencrypt.org/directory
      health_check_exprs:
        - api_version: cert-manager.io/v1
          kind: ClusterIssuer
          current: status.conditions.exists(c, c.type == 'Ready' && c.status == 'True')

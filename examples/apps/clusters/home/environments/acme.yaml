apiVersion: fleetwright/v1
kind: Environment
metadata:
  name: acme
spec:
  domain: example.com
  privateDomain: internal.example.com
  contactEmail: admin@example.com
  namespacePrefix: acme-
  network:
    dns: 10.1.0.1
    dnsInClusterIP: 10.44.1.0
    ingress: 10.1.0.2
    headscale: 10.1.0.3
    servicesFrom: 10.1.0.10
    servicesTo: 10.1.0.254

  # The defaults suit a pcloud cluster. From here on, the file says what this cluster has instead.
  networks:
    public: {ingressClass: public, certificateIssuer: letsencrypt}
    private: {ingressClass: internal}
  ingress:
    chart:
      chart: charts/ingress
      sourceRef: {kind: GitRepository, name: catalog}
  authProxy:
    chart:
      chart: charts/auth-proxy
      sourceRef: {kind: GitRepository, name: catalog}
    image: {repository: nginxinc, name: nginx-unprivileged, tag: 1.27.3}
    loginAddr: https://login.example.com/oauth2/start
    membershipAddr: http://oauth2-proxy.login.svc.cluster.local/oauth2/auth
  sources:
    - kind: GitRepository
      name: catalog

apiVersion: fleetwright/v1
kind: AppInstance
metadata:
  name: uploads
spec:
  app: dropbox
  environment: acme
  namespace: acme-dropbox
  values:
    network: Public
    hostKey:
      public: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAILIT+3NkQyzSplSI7JhyckG6k7O/P+RWPeGt3mm1egfw
      private: op://platform/uploads-host-key/private-key

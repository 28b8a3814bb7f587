apiVersion: v1
kind: Secret
metadata:
  name: postgres
  namespace: ${namespace}
stringData:
  POSTGRES_PASSWORD: ${database_password}

apiVersion: v1
kind: Service
metadata:
  name: postgres
  namespace: ${namespace}
spec:
  clusterIP: None
  selector:
    app: postgres
  ports:
    - name: postgres
      port: 5432

apiVersion: v1
kind: Service
metadata:
  name: hello
  namespace: ${namespace}
spec:
  selector:
    app: hello
  ports:
    - name: http
      port: 80
      targetPort: http

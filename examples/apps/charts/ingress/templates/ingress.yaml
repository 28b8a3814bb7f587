apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: {{ .Release.Name }}
  {{- with .Values.certificateIssuer }}
  annotations:
    cert-manager.io/cluster-issuer: {{ quote . }}
  {{- end }}
spec:
  ingressClassName: {{ quote .Values.ingressClassName }}
  {{- if .Values.certificateIssuer }}
  tls:
    - hosts: [{{ quote .Values.domain }}]
      secretName: {{ .Release.Name }}-tls
  {{- end }}
  rules:
    - host: {{ quote .Values.domain }}
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service: {{ toJson .Values.service }}

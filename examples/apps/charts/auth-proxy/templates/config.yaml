apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Release.Name }}
data:
  default.conf: |
    server {
      listen 8080;
      location / {
        auth_request /.member;
        error_page 401 =302 {{ .Values.loginAddr }}?rd=https://$host$request_uri;
        proxy_set_header Host $host;
        proxy_pass http://{{ .Values.upstream }};
      }
      location = /.member {
        internal;
        proxy_pass_request_body off;
        proxy_set_header Content-Length "";
        proxy_pass {{ .Values.membershipAddr }}?allowed_groups={{ urlquery .Values.groups }};
      }
    }

apiVersion: v2
name: ingress
description: Routes one host name to a Service
version: 0.1.0

apiVersion: v2
name: auth-proxy
description: Lets only signed-in members through to a Service
version: 0.1.0

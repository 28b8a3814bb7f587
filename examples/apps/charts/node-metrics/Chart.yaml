apiVersion: v2
name: node-metrics
description: Exports each node's metrics
version: 0.1.0

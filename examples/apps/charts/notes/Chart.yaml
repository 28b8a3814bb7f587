apiVersion: v2
name: notes
description: A shared notebook
version: 0.1.0

apiVersion: v2
name: dropbox
description: An SFTP server
version: 0.1.0

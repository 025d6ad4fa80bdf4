apiVersion: v2
name: signs
version: 1.0.0

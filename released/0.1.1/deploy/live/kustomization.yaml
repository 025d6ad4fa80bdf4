resources: [../base]
patches: [{path: type.yaml}]

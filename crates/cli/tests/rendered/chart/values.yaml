replicas: 2
portName: http
debug: "false"

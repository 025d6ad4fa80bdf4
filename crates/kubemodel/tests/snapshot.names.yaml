# Made-up Go names for the snapshot, in the catalog's format: some fit, and some clash.
kinds:
  example.com/v1/Backup: example.com/backups/api/v1.Backup
  odd.example.com/v1beta1/Option: example.com/odd/v1beta1.Option
packages:
  example.com/backups/api/v1:
    apiVersion: example.com/v1
    types:
      Backup: {fields: {spec: BackupSpec, status: State}}
      BackupSpec:
        fields:
          compression: Algorithm
          destination: example.com/storage.Bucket
          retention: BackupDestination
          schedule: Schedule
          selector: Volumes
      Algorithm: {}
      BackupDestination: {}
      Result: {}
      Schedule: {}
      State: {fields: {phase: Result}}
      Volumes: {}
  example.com/storage:
    types:
      Bucket: {}
  example.com/odd/v1beta1:
    apiVersion: odd.example.com/v1beta1
    types:
      Option: {fields: {spec: Choice}}
      Choice: {fields: {matrix: Matrix, prelude: Mirror, std: Library, tags: Vec, type: Mirror}}
      Library: {fields: {source: Origin, sources: Origins}}
      Matrix: {}
      Mirror: {}
      Origin: {}
      Origins: {underlying: "[]Origin"}
      Vec: {}

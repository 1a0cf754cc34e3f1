- id: reconcilelint
  name: reconcilelint
  description: Find Kubernetes controllers that stall, lose work or repeat it.
  language: golang
  entry: reconcilelint
  # pre-commit hands a hook no deleted files, and deleting the file with a watch can make a finding.
  always_run: true
  # A watch in one package decides a finding in another, so the whole module is linted.
  pass_filenames: false

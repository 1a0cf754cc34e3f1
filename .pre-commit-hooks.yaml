- id: reconcilelint
  name: reconcilelint
  description: Find Kubernetes controllers that stall, lose work or repeat it.
  language: golang
  entry: reconcilelint
  files: '\.go$|(^|/)go\.(mod|work)$|(?i:(^|/)\.reconcilelint\.ya?ml$)'
  # A watch in one package decides a finding in another, so the whole module is linted.
  pass_filenames: false

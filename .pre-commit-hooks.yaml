- id: textlayer
  name: textlayer
  description: Checks that the text of PDFs can be trusted.
  entry: textlayer check --force-exclude
  language: python
  types: [pdf]
  require_serial: true

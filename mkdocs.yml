site_name: fireflies
site_description: Rules, logs and audits for Flashlights & Fireflies, and for Hive with the Firefly
theme:
  name: material
  font: false
  palette: { primary: teal }
  features: [content.code.copy, navigation.sections]
validation:
  omitted_files: warn
  unrecognized_links: warn
  anchors: warn
markdown_extensions:
  - tables
  - pymdownx.highlight
  - pymdownx.superfences:
      custom_fences:
        - name: mermaid
          class: mermaid
          format: !!python/name:pymdownx.superfences.fence_code_format
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options:
            filters: ["!^_"]
            heading_level: 2
            members_order: source
            separate_signature: true
            show_if_no_docstring: true
            show_root_heading: true
            show_signature_annotations: true
            show_source: false
nav:
  - Tutorial: index.md
  - The games:
      - Rules and rulings: rules.md
      - The Firefly's rule sets: rule-sets.md
      - How they play: study.md
      - Charts: charts.md
  - Building on it:
      - Embedding: embedding.md
      - Bots and UHP: bots.md
      - PettingZoo: pettingzoo.md
      - Your own rule set: extending.md
  - Records:
      - Logs: logs.md
      - Audits: audit.md
      - Formats: formats.md
  - Look-up:
      - Commands: commands.md
      - Reference: reference.md
      - Performance: performance.md
      - Architecture: architecture.md
      - Compatibility: compatibility.md

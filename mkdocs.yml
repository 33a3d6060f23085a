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
nav:
  - Tutorial: index.md
  - The games:
      - Playing: playing.md
      - Rules and rulings: rules.md
      - How they play: study.md
  - Frontends and servers:
      - Embedding: embedding.md
      - The screen in your page: screen.md
      - Languages: languages.md
      - The protocol: protocol.md
      - Running the server: serving.md
      - Hosting matches: hosting.md
  - Bots:
      - Bots and engines: bots.md
      - PettingZoo: pettingzoo.md
  - Your own rules:
      - A rule set: extending.md
      - A game: games.md
  - Records:
      - Auditing and analysing: audit.md
      - Reviewing games: review.md
      - The log format: logs.md
      - Record formats: formats.md
  - Look-up:
      - Commands: commands.md
      - Reference: reference.md
      - Performance: performance.md
      - Architecture: architecture.md
      - Compatibility: compatibility.md

# cuplumb runs its own jobs, hence require_serial. Without verbose, pre-commit
# would hide the mention of a file that parsed only in part.
- id: cuplumb
  name: cuplumb
  description: Finds misaligned accesses and wrong copies; builds itself, with LLVM 22
  language: python
  entry: cuplumb check --cuda-only --allow-partial
  types_or: [cuda, c, c++]
  require_serial: true
  verbose: true

- id: cuplumb-project
  name: cuplumb
  description: The same, and follows calls into and out of the rest of the project
  language: python
  entry: cuplumb check --cuda-only --allow-partial --project
  types_or: [cuda, c, c++]
  require_serial: true
  verbose: true

- id: cuplumb-system
  name: cuplumb
  description: Finds misaligned accesses and wrong copies; runs the cuplumb on PATH
  language: system
  entry: cuplumb check --cuda-only --allow-partial
  types_or: [cuda, c, c++]
  require_serial: true
  verbose: true

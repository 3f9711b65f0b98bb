version: 1
tasks:
  - id: moth
    genre: arcade
    prompt: A moth circles a lamp and must not touch it.
    requirements:
      The moth is steered around a lamp: 3
  - id: lamp
    split: dev
    prompt: Tap three times to light a lamp
    requirements:
      Taps light the lamp: 1

# Investors go first. Each lays a tile and runs a borrowed train; a run that is left out is the best one.
# `exits` names the sides that the track touches. `company` is optional, and guards against a turn for the wrong one.
player: Cy
company: A1
orders:
  - lay: {hex: A5, tile: 57, exits: [W, E]}
---
player: Ann
company: A4
orders:
  - lay: {hex: H14, tile: 57, exits: [NW, SE]}
---
player: Dee
company: A6
orders:
  - lay: {hex: P12, tile: 5, exits: [E, SE]}
---
player: Bob
company: A7
orders:
  - lay: {hex: P8, tile: 6, exits: [SW, E]}
---
# Then the companies. The BCR alone may lay two yellow tiles this early.
player: Bob
company: BCR
orders:
  - lay: {hex: M3, tile: 57, exits: [NW, SE]}
  - lay: {hex: N4, tile: 235, exits: [NW]}
  - buy_train: 2
  - buy_train: 2
  - buy_train: 2
---
player: Cy
company: BZU
orders:
  - lay: {hex: B8, tile: 57, exits: [NW, SE]}
  - buy_train: 2
  - buy_train: 2
---
player: Ann
company: JHU
orders:
  # A yellow city on Tianjin, joined to JHU's home in Beijing. `rotation: 1` is the same as `exits: [W, E]`.
  - lay: {hex: F10, tile: 57, rotation: 1}
  # The first token costs 40, which leaves 310.
  - token: F10
  # Trains are bought after the run, so JHU earns nothing, and its price falls to 65.
  # A company must end its turn with a train. Two cost 200, which leaves 110.
  - buy_train: 2
  - buy_train: 2
---
# After these, one 2-train is left in the bank.
player: Dee
company: HKR
orders:
  - lay: {hex: K15, tile: 8877, exits: [SW, NE]}
  - buy_train: 2
  - buy_train: 2

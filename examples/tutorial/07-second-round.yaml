# Operating rounds follow one another until a type of train sells out. P4 has paid again: Ann has 240.
# In an operating turn, `pass` takes every default: no tile, no token, the best run, pay, no train.
{player: Cy, company: A1, orders: [pass]}
---
{player: Ann, company: A4, orders: [pass]}
---
{player: Dee, company: A6, orders: [pass]}
---
{player: Bob, company: A7, orders: [pass]}
---
player: Bob
company: BCR
orders:
  - run: best
  - dividend: withhold
---
player: Cy
company: BZU
orders:
  - lay: {hex: C9, tile: 6, exits: [NW, E]}
---
player: Ann
company: JHU
orders:
  # Beijing to Tianjin is 20 + 20. The other train has no track of its own. `run: best` would find the same.
  - run:
      - {train: 2, route: [F8, F10]}
  # Ann's 30% of 40 is 12, so she has 252. Paying moves the price right, to 70.
  - dividend: pay
  # The last 2-train leaves JHU 10, and interrupts its turn with a stock round.
  - buy_train: 2

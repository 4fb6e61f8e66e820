# Ann was the last to act in the first stock round, so Bob starts this one.
{player: Bob, orders: [pass]}
---
{player: Dee, orders: [pass]}
---
{player: Cy, orders: [pass]}
---
# Ann pays 70 and has 182. The bank keeps its last five shares until phase B1, so no JHU share is on sale now.
player: Ann
orders:
  - buy: JHU
---
{player: Bob, orders: [pass]}
---
{player: Dee, orders: [pass]}
---
{player: Cy, orders: [pass]}
---
# As the round ends, a company with no share on sale goes up a row: JHU is at 75.
# Its turn would go on, but 10 buys no train, so the referee ends it and waits for Dee's HKR.
# From here, `pbem moves tutorial` lists what HKR may do.
{player: Ann, orders: [pass]}

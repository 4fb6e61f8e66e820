{player: Bob, orders: [pass]}
---
{player: Dee, orders: [pass]}
---
{player: Cy, orders: [pass]}
---
# Ann pays 70, and has 200 and 30% of JHU.
player: Ann
orders:
  - buy: JHU

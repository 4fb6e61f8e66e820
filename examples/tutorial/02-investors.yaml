# The seats have changed to poorest first: Bob, Dee, Cy, Ann. Each takes a foreign investor, free.
{player: Bob, orders: [investor: A7]}
---
{player: Dee, orders: [investor: A6]}
---
{player: Cy, orders: [investor: A1]}
---
# A4 is the German investor, at home in Qingdao (H14).
player: Ann
orders:
  - investor: A4

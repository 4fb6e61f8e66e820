# The first stock round. In a turn a player buys one share or founds one company.
{player: Bob, orders: [buy: BCR]}
---
# Companies operate by founding price, and then by slot. Dee chooses to go late.
player: Dee
orders:
  - found: {company: HKR, price: 70, certificate: 20, permits: ABC, slot: 2}
---
player: Cy
orders:
  - found: {company: BZU, price: 80, certificate: 20, permits: ABC}
---
# 20% at 70 costs 140, which leaves Ann 270. With the permits ABC, JHU may build in the A, B and C phases.
# She names no slot, so gets the first free one. One JHU share is set aside on her investor.
player: Ann
orders:
  - found: {company: JHU, price: 70, certificate: 20, permits: ABC}

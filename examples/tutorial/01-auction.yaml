# The tutorial follows Ann from her first bid to her second stock round. Start a game, then play the files in order:
#
#   pbem new tutorial --player Ann --player Bob --player Cy --player Dee --keep-order
#   pbem turn tutorial examples/tutorial/01-auction.yaml
#   pbem status tutorial
#
# A turn is one document: who gives the orders, and a list of them. A line of three dashes starts the next.
# In a real game each player sends their own; here a file holds the whole table's turns.
#
# Everyone starts with 480. The eight privates are sold one at a time, and Ann opens P0. She saves her money.
player: Ann
orders:
  - pass
---
player: Bob
orders:
  - bid: 5
---
# A short turn fits on one line.
{player: Cy, orders: [pass]}
---
{player: Dee, orders: [pass]}
---
# Bob has P0. Each lot is opened by the player after the one who opened the last, so P1 starts with Bob.
{player: Bob, orders: [pass]}
---
{player: Cy, orders: [bid: 10]}
---
{player: Dee, orders: [pass]}
---
{player: Ann, orders: [pass]}
---
# P2. A raise is 5 or a multiple of 5, and whoever passes is out of that lot.
{player: Cy, orders: [bid: 25]}
---
{player: Dee, orders: [bid: 30]}
---
{player: Ann, orders: [pass]}
---
{player: Bob, orders: [pass]}
---
{player: Cy, orders: [pass]}
---
# P3.
{player: Dee, orders: [pass]}
---
{player: Ann, orders: [pass]}
---
{player: Bob, orders: [pass]}
---
{player: Cy, orders: [bid: 45]}
---
# P4 pays 20 in each operating round and makes rivers cheaper. Ann gets it for 70, which leaves her 410.
player: Ann
orders:
  - bid: 70
message: I like boats.
---
{player: Bob, orders: [pass]}
---
{player: Cy, orders: [pass]}
---
{player: Dee, orders: [pass]}
---
# P5.
{player: Bob, orders: [pass]}
---
{player: Cy, orders: [pass]}
---
{player: Dee, orders: [bid: 100]}
---
{player: Ann, orders: [pass]}
---
# P6 is the director's certificate of the BCR.
{player: Cy, orders: [pass]}
---
{player: Dee, orders: [pass]}
---
{player: Ann, orders: [pass]}
---
{player: Bob, orders: [bid: 160]}
---
# Its winner founds the BCR at once. Only the permits and the slot are a choice.
player: Bob
orders:
  - found: {company: BCR, price: 100, certificate: 20, permits: ABC}
---
# P7, the Rocket, is a free train.
{player: Dee, orders: [pass]}
---
{player: Ann, orders: [pass]}
---
{player: Bob, orders: [pass]}
---
{player: Cy, orders: [bid: 50]}

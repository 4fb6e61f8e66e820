# The round ends when all have passed in a row. JHU then floats with 5 x 70 = 350, at a price of 70.
# The first operating round opens at once, and P4 pays Ann 20: she has 220.
{player: Bob, orders: [pass]}
---
{player: Dee, orders: [pass]}
---
{player: Cy, orders: [pass]}
---
{player: Ann, orders: [pass]}

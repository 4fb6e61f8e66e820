# A game that was adjourned in its second stock round. To go on by mail:
#   pbem new spring --from examples/position.yaml --player 'Ann <ann@example.org>' --player 'Bob <bob@example.org>' ...
round: stock
turn_of: Dee
on_sale: {train: 2+2, left: 5}
marker: SCR                     # the last to buy a train from the bank

players:                        # in seat order; shares in percent
  Dee: {cash: 198, privates: [P5], shares: {BCR: 30}}
  Cy: {cash: 130, privates: [P1, P4, P7], shares: {QSR: 30}}
  Bob: {cash: 226, privates: [P2, P3], shares: {HKR: 40, SCR: 10}}
  Ann: {cash: 84, privates: [P0], shares: {HKR: 10, SCR: 30}}

companies:                      # par and slot are where the founding marker is; row counts from the market's top
  BCR: {par: 100, slot: 1, permits: ABC, price: 105, row: 2, cash: 90, trains: [2, 2, 2], tokens: [M3, M7]}
  QSR: {par: 100, slot: 2, permits: AB, price: 105, row: 2, cash: 300, trains: [2, 2], tokens: [D12.1]}
  HKR: {par: 100, slot: 3, permits: ABC, price: 110, row: 1, cash: 230, trains: [2, 2, 2], tokens: [K15, H14]}
  SCR: {par: 100, slot: 4, permits: ABC, price: 110, row: 1, cash: 270, trains: [2, 2], tokens: [N12.1]}

investors:                      # those still in play
  A2: {owner: Cy, cash: 60, share: QSR}
  A6: {owner: Ann, cash: 80, share: SCR}
  A7: {owner: Dee, cash: 150, share: BCR}

tiles:                          # by rotation, or by the sides that the track touches
  C11: {tile: 6, rotation: 5}
  C9: {tile: 5, rotation: 4}
  D12: {tile: 235, rotation: 2}
  E13: {tile: 6, rotation: 0}
  F10: {tile: 57, exits: [W, E]}
  H12: {tile: 8854, rotation: 1}
  H14: {tile: 6, rotation: 5}
  K13: {tile: 57, rotation: 2}
  K15: {tile: 8877, rotation: 0}
  L14: {tile: 5, rotation: 2}
  M3: {tile: 5, rotation: 4}
  M5: {tile: 8852, rotation: 1}
  M7: {tile: 57, rotation: 1}
  M9: {tile: 8, rotation: 5}
  N10: {tile: 8851, rotation: 2}
  N12: {tile: 235, rotation: 0}
  N4: {tile: 8854, rotation: 2}
  O11: {tile: 8857, rotation: 4}
  O5: {tile: 6, rotation: 2}
  O9: {tile: 7, rotation: 3}
  P12: {tile: 6, rotation: 2}
  P14: {tile: 5, rotation: 0}
  P6: {tile: 8852, rotation: 2}
  P8: {tile: 6, rotation: 0}

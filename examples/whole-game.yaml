# A whole game of 1880: China, one turn to a document, with the seats Ann, Bob, Cy, Dee.
# The seeded player in engine/selfplay.py played every seat. To make it again:
#   python examples/whole_game.py > examples/whole-game.yaml
player: Ann
orders:
  - bid: 5
---
player: Bob
orders:
  - pass
---
player: Cy
orders:
  - bid: 10
---
player: Dee
orders:
  - bid: 15
---
player: Ann
orders:
  - pass
---
player: Cy
orders:
  - bid: 20
---
player: Dee
orders:
  - pass
---
player: Bob
orders:
  - bid: 10
---
player: Cy
orders:
  - bid: 15
---
player: Dee
orders:
  - bid: 20
---
player: Ann
orders:
  - bid: 25
---
player: Bob
orders:
  - pass
---
player: Cy
orders:
  - bid: 30
---
player: Dee
orders:
  - pass
---
player: Ann
orders:
  - pass
---
player: Cy
orders:
  - bid: 25
---
player: Dee
orders:
  - bid: 30
---
player: Ann
orders:
  - bid: 35
---
player: Bob
orders:
  - pass
---
player: Cy
orders:
  - bid: 40
---
player: Dee
orders:
  - bid: 45
---
player: Ann
orders:
  - bid: 50
---
player: Cy
orders:
  - pass
---
player: Dee
orders:
  - pass
---
player: Dee
orders:
  - bid: 45
---
player: Ann
orders:
  - bid: 50
---
player: Bob
orders:
  - pass
---
player: Cy
orders:
  - bid: 55
---
player: Dee
orders:
  - pass
---
player: Ann
orders:
  - pass
---
player: Ann
orders:
  - bid: 70
---
player: Bob
orders:
  - pass
---
player: Cy
orders:
  - bid: 75
---
player: Dee
orders:
  - bid: 80
---
player: Ann
orders:
  - bid: 85
---
player: Cy
orders:
  - pass
---
player: Dee
orders:
  - pass
---
player: Bob
orders:
  - bid: 100
---
player: Cy
orders:
  - bid: 105
---
player: Dee
orders:
  - pass
---
player: Ann
orders:
  - pass
---
player: Bob
orders:
  - bid: 110
---
player: Cy
orders:
  - bid: 115
---
player: Bob
orders:
  - bid: 120
---
player: Cy
orders:
  - pass
---
player: Cy
orders:
  - bid: 160
---
player: Dee
orders:
  - bid: 165
---
player: Ann
orders:
  - bid: 170
---
player: Bob
orders:
  - pass
---
player: Cy
orders:
  - pass
---
player: Dee
orders:
  - bid: 175
---
player: Ann
orders:
  - pass
---
player: Dee
company: BCR
orders:
  - found: {company: BCR, price: 100, certificate: 20, permits: ABC, slot: 1}
---
player: Dee
orders:
  - bid: 50
---
player: Ann
orders:
  - bid: 55
---
player: Bob
orders:
  - bid: 60
---
player: Cy
orders:
  - pass
---
player: Dee
orders:
  - pass
---
player: Ann
orders:
  - bid: 65
---
player: Bob
orders:
  - bid: 70
---
player: Ann
orders:
  - pass
---
player: Bob
orders:
  - investor: A5
---
player: Dee
orders:
  - investor: A3
---
player: Ann
orders:
  - investor: A6
---
player: Cy
orders:
  - investor: A1
---
player: Bob
orders:
  - found: {company: WNR, price: 90, certificate: 20, permits: ABC, slot: 1}
---
player: Dee
orders:
  - buy: BCR
---
player: Ann
orders:
  - found: {company: JHU, price: 100, certificate: 20, permits: ABC, slot: 2}
---
player: Cy
orders:
  - found: {company: CKR, price: 80, certificate: 20, permits: ABC, slot: 1}
---
player: Bob
orders:
  - buy: WNR
---
player: Dee
orders:
  - buy: BCR
---
player: Ann
orders:
  - buy: JHU
---
player: Cy
orders:
  - buy: CKR
---
player: Dee
orders:
  - pass
---
player: Cy
orders:
  - buy: CKR
---
player: Dee
orders:
  - pass
---
player: Cy
company: A1
orders:
  - lay: {hex: A5, tile: 57, rotation: 1}
  - run:
      - {train: 2, route: [A3, A5]}
---
player: Dee
company: A3
orders:
  - lay: {hex: H6, tile: 57, rotation: 3}
  - run: []
---
player: Bob
company: A5
orders:
  - lay: {hex: P14, tile: 5, rotation: 5}
  - run:
      - {train: 2, route: [P14, Q15]}
---
player: Ann
company: A6
orders:
  - lay: {hex: P12, tile: 57, rotation: 5}
  - run:
      - {train: 2, route: [P12, Q13]}
---
player: Dee
company: BCR
orders:
  - lay: {hex: M3, tile: 57, rotation: 5}
  - lay: {hex: N4, tile: 8855, rotation: 3}
  - run: []
  - dividend: pay
  - buy_train: 2
  - buy_train: 2
---
player: Ann
company: JHU
orders:
  - lay: {hex: F10, tile: 57, rotation: 1}
  - token: F10
  - run: []
  - dividend: pay
  - buy_train: 2
  - buy_train: 2
---
player: Bob
company: WNR
orders:
  - lay: {hex: L10, tile: 57, rotation: 0}
  - run: []
  - dividend: pay
  - buy_train: 2
  - buy_train: 2
---
player: Cy
company: CKR
orders:
  - lay: {hex: O5, tile: 5, rotation: 2}
  - run: []
  - dividend: pay
  - buy_train: 2
  - buy_train: 2
  - buy_train: 2
---
player: Cy
company: A1
orders:
  - lay: {hex: A7, tile: 8851, rotation: 1}
  - run:
      - {train: 2, route: [A3, A5]}
---
player: Dee
company: A3
orders:
  - lay: {hex: G7, tile: 9, rotation: 0}
  - run:
      - {train: 2, route: [F8, G7, H6]}
---
player: Bob
company: A5
orders:
  - run:
      - {train: 2, route: [P14, Q15]}
---
player: Ann
company: A6
orders:
  - lay: {hex: O11, tile: 8856, rotation: 5}
  - run:
      - {train: 2, route: [P12, Q13]}
---
player: Dee
company: BCR
orders:
  - lay: {hex: L2, tile: 9, rotation: 5}
  - run:
      - {train: 2, route: [M3, N4]}
      - {train: 2, route: [K1, L2, M3]}
  - dividend: pay
---
player: Ann
company: JHU
orders:
  - lay: {hex: E13, tile: 5, rotation: 5}
  - token: E13
  - run:
      - {train: 2, route: [E13, F12, F10]}
      - {train: 2, route: [F10, F8]}
  - dividend: pay
---
player: Bob
company: WNR
orders:
  - lay: {hex: K11, tile: 9, rotation: 3}
  - run: []
  - dividend: pay
---
player: Cy
company: CKR
orders:
  - lay: {hex: N6, tile: 9, rotation: 0}
  - run:
      - {train: 2, route: [N4, O5]}
  - dividend: pay
---
player: Bob
orders:
  - pass
---
player: Dee
orders:
  - buy: JHU
---
player: Ann
orders:
  - buy: WNR
---
player: Cy
orders:
  - pass
---
player: Bob
orders:
  - pass
---
player: Dee
orders:
  - pass
---
player: Ann
orders:
  - pass
---
player: Cy
company: A1
orders:
  - lay: {hex: B8, tile: 6, rotation: 2}
  - run:
      - {train: 2+2, route: [A3, A5, A7]}
---
player: Dee
company: A3
orders:
  - lay: {hex: I5, tile: 8, rotation: 3}
  - run:
      - {train: 2+2, route: [F8, G7, H6]}
---
player: Bob
company: A5
orders:
  - run:
      - {train: 2+2, route: [Q13, P14, Q15]}
---
player: Ann
company: A6
orders:
  - lay: {hex: N12, tile: 235, rotation: 0}
  - run:
      - {train: 2+2, route: [N12, O11, P12, Q13]}
---
player: Dee
company: BCR
orders:
  - run:
      - {train: 2, route: [M3, N4]}
      - {train: 2, route: [K1, L2, M3]}
  - dividend: pay
---
player: Ann
company: JHU
orders:
  - lay: {hex: G13, tile: 8, rotation: 3}
  - run:
      - {train: 2, route: [E13, F12, F10]}
      - {train: 2, route: [F10, F8]}
  - dividend: pay
---
player: Bob
company: WNR
orders:
  - lay: {hex: J12, tile: 5, rotation: 5}
  - token: J12
  - run:
      - {train: 2, route: [J12, K11, L10]}
  - dividend: pay
---
player: Cy
company: CKR
orders:
  - lay: {hex: M7, tile: 6, rotation: 4}
  - token: M7
  - run:
      - {train: 2, route: [M7, N6, O5]}
      - {train: 2, route: [N4, O5]}
  - dividend: pay
---
player: Cy
orders:
  - pass
---
player: Cy
orders:
  - found: {company: HKR, price: 70, certificate: 20, permits: ABC, slot: 1}
---
player: Bob
orders:
  - pass
---
player: Dee
orders:
  - pass
---
player: Ann
orders:
  - pass
---
player: Cy
orders:
  - pass
---
player: Cy
company: HKR
orders:
  - lay: {hex: K15, tile: 8877, rotation: 0}
  - run: []
  - dividend: pay
  - buy_train: 3
---
player: Cy
company: A1
orders:
  - lay: {hex: B8, tile: 15, rotation: 2}
  - run:
      - {train: 3, route: [A3, A5, A7]}
---
player: Dee
company: A3
orders:
  - lay: {hex: J6, tile: 5, rotation: 1}
  - run:
      - {train: 3, route: [F8, G7, H6, I5, J6]}
---
player: Bob
company: A5
orders:
  - lay: {hex: P14, tile: 14, rotation: 5}
  - run:
      - {train: 3, route: [Q13, P14, Q15]}
---
player: Ann
company: A6
orders:
  - lay: {hex: N12, tile: 8865, rotation: 5}
  - run:
      - {train: 3, route: [N12, O11, P12]}
---
player: Dee
company: BCR
orders:
  - lay: {hex: O5, tile: 15, rotation: 2}
  - token: O5
  - run:
      - {train: 2, route: [N4, O5]}
      - {train: 2, route: [M7, N6, O5]}
  - dividend: pay
---
player: Ann
company: JHU
orders:
  - lay: {hex: F8, tile: 8886, rotation: 3}
  - run:
      - {train: 2, route: [F10, F8]}
      - {train: 2, route: [E13, F12, F10]}
  - dividend: pay
---
player: Bob
company: WNR
orders:
  - lay: {hex: K13, tile: 5, rotation: 2}
  - lay: {hex: J14, tile: 8851, rotation: 2}
  - rocket: WNR
  - run:
      - {train: 3, route: [J12, K13, J14]}
      - {train: 2, route: [J12, K11, L10]}
  - dividend: pay
---
player: Cy
company: CKR
orders:
  - lay: {hex: P6, tile: 8852, rotation: 5}
  - lay: {hex: O7, tile: 6, rotation: 5}
  - token: Q7
  - run:
      - {train: 2, route: [P6, Q7]}
      - {train: 2, route: [M7, N6, O5]}
      - {train: 2, route: [O5, P6]}
  - dividend: pay
  - buy_train: 3
---
player: Cy
company: HKR
orders:
  - lay: {hex: L14, tile: 6, rotation: 3}
  - lay: {hex: M15, tile: 8852, rotation: 2}
  - token: L14
  - run:
      - {train: 3, route: [L14, M15, N16]}
  - dividend: pay
---
player: Cy
company: A1
orders:
  - lay: {hex: C9, tile: 6, rotation: 2}
  - run:
      - {train: 3, route: [A3, A5, A7]}
---
player: Dee
company: A3
orders:
  - lay: {hex: H6, tile: 14, rotation: 3}
  - run:
      - {train: 3, route: [F8, G7, H6, I5, J6]}
---
player: Bob
company: A5
orders:
  - lay: {hex: O15, tile: 8852, rotation: 0}
  - run:
      - {train: 3, route: [Q13, P14, Q15]}
---
player: Ann
company: A6
orders:
  - lay: {hex: N14, tile: 9, rotation: 4}
  - run:
      - {train: 3, route: [N12, O11, P12]}
---
player: Dee
company: BCR
orders:
  - lay: {hex: P8, tile: 6, rotation: 0}
  - token: P8
  - run:
      - {train: 2, route: [P8, Q7]}
      - {train: 2, route: [N4, O5]}
  - dividend: pay
  - buy_train: 3
---
player: Ann
company: JHU
orders:
  - lay: {hex: H14, tile: 57, rotation: 2}
  - run:
      - {train: 2, route: [F10, F8]}
      - {train: 2, route: [E13, F12, F10]}
  - dividend: pay
---
player: Bob
company: WNR
orders:
  - lay: {hex: J12, tile: 619, rotation: 3}
  - run:
      - {train: 3, route: [J12, K13, J14]}
      - {train: 2, route: [J12, K11, L10]}
  - dividend: pay
---
player: Cy
company: CKR
orders:
  - lay: {hex: M9, tile: 8, rotation: 1}
  - run:
      - {train: 3, route: [O5, P6, Q7]}
      - {train: 2, route: [P8, Q7]}
      - {train: 2, route: [M7, N6, O5]}
      - {train: 2, route: [O5, O7]}
  - dividend: pay
---
player: Cy
company: HKR
orders:
  - lay: {hex: E13, tile: 14, rotation: 5}
  - token: E13
  - run:
      - {train: 3, route: [L14, M15, N16]}
  - dividend: pay
---
player: Cy
company: A1
orders:
  - lay: {hex: C11, tile: 6, rotation: 5}
  - run:
      - {train: 3, route: [A3, A5, A7]}
---
player: Dee
company: A3
orders:
  - lay: {hex: H8, tile: 8856, rotation: 2}
  - run:
      - {train: 3, route: [F8, G7, H6, H8]}
---
player: Bob
company: A5
orders:
  - lay: {hex: O13, tile: 8, rotation: 5}
  - run:
      - {train: 3, route: [Q13, P14, Q15]}
---
player: Ann
company: A6
orders:
  - lay: {hex: P12, tile: 14, rotation: 1}
  - run:
      - {train: 3, route: [N12, O11, P12]}
---
player: Dee
company: BCR
orders:
  - lay: {hex: P8, tile: 619, rotation: 0}
  - run:
      - {train: 3, route: [O5, P6, Q7]}
      - {train: 2, route: [P8, Q7]}
      - {train: 2, route: [N4, O5]}
  - dividend: pay
  - buy_train: 3
---
player: Cy
orders:
  - pass
---
player: Bob
orders:
  - found: {company: NXR, price: 80, certificate: 20, permits: BCD, slot: 2}
---
player: Dee
orders:
  - found: {company: QSR, price: 90, certificate: 20, permits: BCD, slot: 2}
---
player: Ann
orders:
  - found: {company: JGG, price: 90, certificate: 20, permits: BCD, slot: 3}
---
player: Cy
orders:
  - found: {company: SCR, price: 100, certificate: 20, permits: BCD, slot: 3}
---
player: Bob
orders:
  - buy: NXR
---
player: Dee
orders:
  - buy: QSR
---
player: Ann
orders:
  - buy: JGG
---
player: Cy
orders:
  - buy: SCR
---
player: Bob
orders:
  - pass
---
player: Dee
orders:
  - pass
---
player: Ann
orders:
  - pass
---
player: Cy
orders:
  - pass
---
player: Cy
company: SCR
orders:
  - home: N12.2
---
player: Ann
company: JHU
orders:
  - lay: {hex: D14, tile: 8850, rotation: 1}
  - lay: {hex: D12, tile: 235, rotation: 5}
---
player: Dee
company: QSR
orders:
  - home: D12.1
---
player: Ann
company: JHU
orders:
  - run:
      - {train: 2, route: [F10, F8]}
      - {train: 2, route: [D12, E13]}
  - dividend: pay
  - buy_train: 3+3
---
player: Cy
company: CKR
orders:
  - discard: 2
---
player: Dee
company: BCR
orders:
  - discard: 2
---
player: Cy
company: SCR
orders:
  - lay: {hex: M13, tile: 7, rotation: 0}
  - lay: {hex: M11, tile: 7, rotation: 3}
  - run: []
  - dividend: pay
  - buy_train: 3+3
---
player: Bob
company: WNR
orders:
  - lay: {hex: M7, tile: 15, rotation: 4}
  - token: M7
  - run:
      - {train: 3, route: [J12, K11, L10, M9, M7]}
      - {train: 2, route: [M7, N6, O5]}
      - {train: 2, route: [J12, K13]}
  - dividend: pay
---
player: Dee
company: QSR
orders:
  - lay: {hex: D12, tile: 8861, rotation: 1}
  - run: []
  - dividend: pay
  - buy_train: 3+3
---
player: Ann
company: JGG
orders:
  - lay: {hex: I9, tile: 235, rotation: 2}
  - lay: {hex: H4, tile: 8, rotation: 2}
  - token: H6
  - run: []
  - dividend: pay
  - buy_train: 3+3
---
player: Cy
company: CKR
orders:
  - lay: {hex: P10, tile: 8852, rotation: 4}
  - lay: {hex: M5, tile: 8851, rotation: 0}
  - run:
      - {train: 3, route: [O5, P6, Q7]}
      - {train: 2, route: [M7, N6, O5]}
      - {train: 2, route: [P8, Q7]}
  - dividend: pay
---
player: Bob
company: NXR
orders:
  - lay: {hex: J6, tile: 619, rotation: 4}
  - run: []
  - dividend: pay
  - buy_train: 3+3
---
player: Bob
orders:
  - pass
---
player: Dee
orders:
  - pass
---
player: Ann
orders:
  - buy: JGG
---
player: Cy
orders:
  - buy: CKR
---
player: Bob
orders:
  - pass
---
player: Dee
orders:
  - pass
---
player: Ann
orders:
  - pass
---
player: Cy
orders:
  - buy: HKR
---
player: Bob
orders:
  - pass
---
player: Dee
orders:
  - pass
---
player: Ann
orders:
  - pass
---
player: Cy
orders:
  - pass
---
player: Bob
company: NXR
orders:
  - pass
---
player: Cy
company: HKR
orders:
  - lay: {hex: H14, tile: 15, rotation: 5}
  - run:
      - {train: 3, route: [D12, E13, F14, G13, H14]}
  - dividend: pay
---
player: Cy
company: A1
orders:
  - lay: {hex: C11, tile: 619, rotation: 3}
  - run:
      - {train: 4, route: [A3, A5, A7, B8]}
---
player: Dee
company: A3
orders:
  - lay: {hex: G3, tile: 6, rotation: 3}
  - run:
      - {train: 4, route: [F8, G7, H6, H8, I9]}
---
player: Bob
company: A5
orders:
  - lay: {hex: N10, tile: 5, rotation: 5}
  - run:
      - {train: 4, route: [N16, O15, P14, Q15]}
---
player: Ann
company: A6
orders:
  - lay: {hex: O9, tile: 9, rotation: 3}
  - run:
      - {train: 4, route: [N12, O11, P12, Q13]}
---
player: Dee
company: BCR
orders:
  - lay: {hex: M3, tile: 15, rotation: 2}
  - run:
      - {train: 3, route: [O5, P6, Q7]}
      - {train: 3, route: [O7, P8, Q7]}
      - {train: 2, route: [M7, N6, O5]}
  - dividend: pay
---
player: Ann
company: JHU
orders:
  - lay: {hex: H12, tile: 8857, rotation: 3}
  - lay: {hex: H10, tile: 6, rotation: 2}
  - run:
      - {train: 3+3, route: [D12, D14, E13, F14, G13, H14, H12]}
      - {train: 2, route: [D12, E13]}
      - {train: 2, route: [F10, F8]}
  - dividend: pay
---
player: Cy
company: SCR
orders:
  - lay: {hex: L12, tile: 8857, rotation: 1}
  - run:
      - {train: 3+3, route: [L12, M11, M13, N12]}
  - dividend: pay
---
player: Bob
company: WNR
orders:
  - lay: {hex: O3, tile: 8858, rotation: 0}
  - lay: {hex: I13, tile: 9, rotation: 0}
  - run:
      - {train: 3, route: [J12, K11, L10, M9, M7]}
      - {train: 2, route: [M7, N6, O5]}
      - {train: 2, route: [H14, I13, J12]}
  - dividend: pay
---
player: Dee
company: QSR
orders:
  - lay: {hex: D14, tile: 887, rotation: 0}
  - run:
      - {train: 3+3, route: [D14, D12, E13]}
  - dividend: pay
---
player: Ann
company: JGG
orders:
  - lay: {hex: F4, tile: 235, rotation: 0}
  - lay: {hex: K5, tile: 8851, rotation: 3}
  - run:
      - {train: 3+3, route: [I9, H8, H6, I5, J6, K5]}
  - dividend: pay
---
player: Cy
company: CKR
orders:
  - lay: {hex: P4, tile: 8850, rotation: 3}
  - run:
      - {train: 3, route: [O5, P6, Q7]}
      - {train: 2, route: [M7, N6, O5]}
      - {train: 2, route: [P8, Q7]}
  - dividend: pay
---
player: Bob
company: NXR
orders:
  - lay: {hex: J8, tile: 8855, rotation: 4}
  - lay: {hex: J10, tile: 9, rotation: 4}
  - token: J12
  - run:
      - {train: 3+3, route: [H12, H14, I13, J12, J10, J8, J6, K5]}
  - dividend: pay
---
player: Bob
orders:
  - buy: WNR
---
player: Dee
orders:
  - buy: QSR
---
player: Ann
orders:
  - buy: JHU
---
player: Cy
orders:
  - pass
---
player: Bob
orders:
  - buy: NXR
---
player: Dee
orders:
  - pass
---
player: Ann
orders:
  - buy: NXR
---
player: Cy
orders:
  - pass
---
player: Dee
orders:
  - pass
---
player: Ann
orders:
  - pass
---
player: Bob
company: NXR
orders:
  - pass
---
player: Cy
company: HKR
orders:
  - lay: {hex: G9, tile: 8852, rotation: 2}
  - lay: {hex: C13, tile: 8, rotation: 3}
  - run:
      - {train: 3, route: [D12, E13, F14, G13, H14]}
  - dividend: withhold
---
player: Dee
company: A3
orders:
  - merge_cash: company
---
player: Bob
company: A5
orders:
  - merge_cash: company
---
player: Ann
company: A6
orders:
  - merge_cash: company
---
player: Dee
company: BCR
orders:
  - lay: {hex: N10, tile: 15, rotation: 4}
  - run:
      - {train: 3, route: [N10, O9, P8, Q7]}
      - {train: 3, route: [O5, P6, Q7]}
  - dividend: pay
---
player: Ann
company: JHU
orders:
  - lay: {hex: B14, tile: 8852, rotation: 0}
  - run:
      - {train: 3+3, route: [D14, E13, F14, G13, H14, H12, H10, G9]}
  - dividend: pay
  - buy_train: 4+4
---
player: Cy
company: SCR
orders:
  - lay: {hex: M13, tile: 29, rotation: 0}
  - run:
      - {train: 3+3, route: [L12, M11, M13, N12]}
  - dividend: withhold
---
player: Bob
company: WNR
orders:
  - lay: {hex: I9, tile: 8860, rotation: 1}
  - run:
      - {train: 3, route: [J12, I13, H14, I15, J16, K15]}
  - dividend: pay
  - buy_train: 4+4
---
player: Dee
company: QSR
orders:
  - lay: {hex: E13, tile: 611, rotation: 2}
  - run:
      - {train: 3+3, route: [A15, B14, C13, D14, D12, E13]}
  - dividend: withhold
---
player: Ann
company: JGG
orders:
  - lay: {hex: K7, tile: 8850, rotation: 4}
  - lay: {hex: K3, tile: 9, rotation: 4}
  - run:
      - {train: 3+3, route: [F8, G7, H6, H8, I9, J8, K7]}
  - dividend: withhold
---
player: Cy
company: CKR
orders:
  - lay: {hex: M7, tile: 63, rotation: 5}
  - run:
      - {train: 3, route: [N10, O9, P8, Q7]}
  - dividend: withhold
---
player: Bob
company: NXR
orders:
  - lay: {hex: G3, tile: 15, rotation: 3}
  - token: I9.1
  - run:
      - {train: 3+3, route: [F8, G7, H6, H8, I9, J8, K7]}
  - dividend: withhold
  - buy_train: 4+4
---
player: Cy
company: HKR
orders:
  - lay: {hex: F8, tile: 8887, rotation: 5}
  - run:
      - {train: 3, route: [D12, E13, F14, G13, H14]}
  - dividend: withhold
---
player: Dee
company: BCR
orders:
  - lay: {hex: O5, tile: 63, rotation: 1}
  - run:
      - {train: 3, route: [O5, P6, Q7]}
      - {train: 3, route: [N10, O9, P8, Q7]}
  - dividend: pay
---
player: Ann
company: JHU
orders:
  - lay: {hex: E9, tile: 8851, rotation: 0}
  - lay: {hex: F6, tile: 8850, rotation: 4}
  - run:
      - {train: 4+4, route: [B14, C13, D14, E13, F14, G13, H14, H12, H10, G9, F8]}
      - {train: 3+3, route: [E9, F8, G7, H6, H8, I9]}
  - dividend: pay
---
player: Cy
company: SCR
orders:
  - lay: {hex: N12, tile: 8873, rotation: 0}
  - token: N10
  - run:
      - {train: 3+3, route: [N16, N14, N12, O11, P12, P10, P8]}
  - dividend: withhold
---
player: Bob
company: WNR
orders:
  - lay: {hex: M5, tile: 8866, rotation: 5}
  - run:
      - {train: 4+4, route: [E9, F8, G9, H10, H12, H14, I13, J12, J10, J8]}
      - {train: 3, route: [L10, M9, M7, N6, O5]}
  - dividend: pay
---
player: Dee
company: QSR
orders:
  - lay: {hex: D12, tile: 8874, rotation: 5}
  - token: B8
  - run:
      - {train: 3+3, route: [A15, B14, C13, D14, D12, E13]}
  - dividend: withhold
---
player: Ann
company: JGG
orders:
  - lay: {hex: I13, tile: 24, rotation: 3}
  - token: J6
  - run:
      - {train: 3+3, route: [G9, F8, G7, H6, H8, I9]}
  - dividend: withhold
---
player: Cy
company: CKR
orders:
  - lay: {hex: L10, tile: 15, rotation: 0}
  - run:
      - {train: 3, route: [N10, O9, P8, Q7]}
  - dividend: withhold
---
player: Bob
company: NXR
orders:
  - lay: {hex: J10, tile: 23, rotation: 4}
  - run:
      - {train: 4+4, route: [E9, F8, G9, H10, H12, H14, I13, J12, J10, J8]}
      - {train: 3+3, route: [F6, F8, G7, H6, H8, I9, J8]}
  - dividend: pay
---
player: Cy
orders:
  - pass
---
player: Bob
orders:
  - found: {company: JHA, price: 70, certificate: 30, permits: CD, slot: 2}
---
player: Dee
orders:
  - found: {company: BZU, price: 100, certificate: 20, permits: BCD, slot: 4}
---
player: Ann
orders:
  - found: {company: LHR, price: 80, certificate: 30, permits: CD, slot: 3}
---
player: Cy
orders:
  - pass
---
player: Bob
orders:
  - buy: JHA
---
player: Dee
orders:
  - buy: BZU
---
player: Ann
orders:
  - buy: LHR
---
player: Cy
orders:
  - pass
---
player: Bob
orders:
  - buy: JHA
---
player: Dee
orders:
  - buy: BZU
---
player: Ann
orders:
  - buy: LHR
---
player: Cy
orders:
  - pass
---
player: Bob
orders:
  - buy: JHA
---
player: Dee
orders:
  - buy: BZU
---
player: Ann
orders:
  - buy: LHR
---
player: Cy
orders:
  - pass
---
player: Dee
orders:
  - pass
---
player: Ann
orders:
  - pass
---
player: Bob
company: NXR
orders:
  - pass
---
player: Ann
company: LHR
orders:
  - lay: {hex: J2, tile: 6, rotation: 0}
  - run: []
  - dividend: pay
  - buy_train: 6
---
player: Cy
company: HKR
orders:
  - lay: {hex: B12, tile: 8854, rotation: 2}
  - lay: {hex: B10, tile: 9, rotation: 1}
  - run: []
  - dividend: withhold
  - sell: {company: CKR, shares: 1}
  - buy_train: 6
---
player: Bob
company: JHA
orders:
  - lay: {hex: G7, tile: 24, rotation: 3}
  - token: H6
  - run: []
  - dividend: pay
  - buy_train: 6
---
player: Cy
company: A1
orders:
  - merge_cash: company
---
player: Dee
company: BCR
orders:
  - lay: {hex: N8, tile: 8, rotation: 2}
  - run: []
  - dividend: withhold
  - buy_train: 6
---
player: Ann
company: JHU
orders:
  - lay: {hex: C13, tile: 23, rotation: 5}
  - run:
      - {train: 4+4, route: [B14, C13, D14, D12, E13, F12, F10, F8, E9]}
      - {train: 3+3, route: [F8, G9, H10, H12, H14, I13, J14]}
  - dividend: pay
---
player: Cy
company: SCR
orders:
  - lay: {hex: O7, tile: 15, rotation: 5}
  - token: P14
  - run:
      - {train: 3+3, route: [N16, N14, N12, O11, P12, P10, P8]}
  - dividend: withhold
---
player: Dee
company: BZU
orders:
  - lay: {hex: C9, tile: 14, rotation: 1}
  - token: D12
  - run: []
  - dividend: pay
  - buy_train: 6
---
player: Cy
orders:
  - pass
---
player: Bob
orders:
  - pass
---
player: Dee
orders:
  - pass
---
player: Ann
orders:
  - buy: JHA
---
player: Cy
orders:
  - pass
---
player: Bob
orders:
  - pass
---
player: Dee
orders:
  - pass
---
player: Ann
orders:
  - pass
---
player: Dee
company: BZU
orders:
  - pass
---
player: Bob
company: WNR
orders:
  - lay: {hex: F10, tile: 15, rotation: 1}
  - run:
      - {train: 4+4, route: [P4, O3, N4, M5, M7, N8, N10, O9, P8, Q7]}
  - dividend: pay
---
player: Dee
company: QSR
orders:
  - lay: {hex: C7, tile: 8850, rotation: 5}
  - lay: {hex: D10, tile: 9, rotation: 2}
  - token: C11
  - run:
      - {train: 3+3, route: [B14, C13, D14, D12, C11, C9, C7]}
  - dividend: withhold
---
player: Ann
company: JGG
orders:
  - lay: {hex: E11, tile: 8, rotation: 0}
  - lay: {hex: H2, tile: 9, rotation: 3}
  - run:
      - {train: 3+3, route: [G9, F8, G7, H6, H8, I9]}
  - dividend: withhold
---
player: Cy
company: CKR
orders:
  - lay: {hex: J12, tile: 63, rotation: 2}
  - run: []
  - dividend: pay
  - buy_train: 6E
---
player: Bob
company: NXR
orders:
  - d_permit: WNR
  - lay: {hex: I11, tile: 8, rotation: 3}
  - lay: {hex: G11, tile: 8850, rotation: 0}
  - run:
      - {train: 4+4, route: [E9, F8, G9, H10, H12, H14, I13, J12, I11, H12]}
  - dividend: withhold
---
player: Ann
company: LHR
orders:
  - lay: {hex: J2, tile: 619, rotation: 0}
  - run:
      - {train: 6, route: [I1, J2]}
  - dividend: pay
---
player: Cy
company: HKR
orders:
  - lay: {hex: J14, tile: 887, rotation: 5}
  - run:
      - {train: 6, route: [D12, D14, E13, F12, F10, F8, G7, H6]}
  - dividend: pay
---
player: Bob
company: JHA
orders:
  - lay: {hex: D10, tile: 26, rotation: 5}
  - run:
      - {train: 6, route: [D12, D10, E11, F10, F8, G7, H6, H4, G3, F4]}
  - dividend: pay
---
player: Dee
company: BCR
orders:
  - lay: {hex: P8, tile: 611, rotation: 0}
  - run:
      - {train: 6, route: [M3, N4, O5, O7, P8, Q7]}
  - dividend: pay
---
player: Ann
company: JHU
orders:
  - lay: {hex: H10, tile: 619, rotation: 0}
  - run:
      - {train: 4+4, route: [B14, C13, D14, E13, F12, F10, F8, G9, H10, H12]}
  - dividend: withhold
  - buy_train: 6E
---
player: Cy
company: SCR
orders:
  - lay: {hex: N10, tile: 63, rotation: 4}
  - run: []
  - dividend: withhold
  - sell: {company: HKR, shares: 1}
  - sell: {company: CKR, shares: 1}
  - buy_train: 6E
---
player: Dee
company: BZU
orders:
  - lay: {hex: K15, tile: 8878, rotation: 2}
  - token: F8
  - run:
      - {train: 6, route: [E13, D12, C11, C9, D10, E11, F10, F8]}
  - dividend: pay
---
player: Bob
company: WNR
orders:
  - lay: {hex: K15, tile: 8879, rotation: 5}
  - run:
      - {train: 4+4, route: [F8, G9, H10, G11, H12, I11, J12, J14, K15]}
  - dividend: withhold
  - buy_train: 6E
---
player: Dee
company: QSR
orders:
  - lay: {hex: L16, tile: 8851, rotation: 2}
  - lay: {hex: A11, tile: 8, rotation: 5}
  - run: []
  - dividend: withhold
  - buy_train: 6E
---
player: Cy
orders:
  - buy: HKR
---
player: Bob
orders:
  - pass
---
player: Dee
orders:
  - buy: BZU
---
player: Ann
orders:
  - buy: JGG
---
player: Cy
orders:
  - pass
---
player: Bob
orders:
  - pass
---
player: Dee
orders:
  - pass
---
player: Ann
orders:
  - buy: JHU
---
player: Cy
orders:
  - pass
---
player: Bob
orders:
  - pass
---
player: Dee
orders:
  - pass
---
player: Ann
orders:
  - pass
---
player: Ann
company: JGG
orders:
  - lay: {hex: B8, tile: 63, rotation: 3}
  - run: []
  - dividend: pay
  - buy_train: 8
---
player: Cy
company: CKR
orders:
  - run:
      - {train: 6E, route: [K1, L2, M3, M5, M7, N6, O5, O7, P8, O9, N10, O11, O13, P14, Q15]}
  - dividend: pay
---
player: Bob
company: NXR
orders:
  - lay: {hex: C7, tile: 887, rotation: 2}
  - run:
      - {train: 4+4, route: [K1, K3, K5, J6, J8, J10, J12, J14, K15, L16]}
  - dividend: withhold
---
player: Ann
company: LHR
orders:
  - lay: {hex: J4, tile: 9, rotation: 1}
  - lay: {hex: I3, tile: 7, rotation: 0}
  - run:
      - {train: 6, route: [I1, I3, J2, K1]}
  - dividend: pay
---
player: Cy
company: HKR
orders:
  - run:
      - {train: 6, route: [D12, E13, F14, G13, H14, I15, J16, K15, J14, J12]}
  - dividend: pay
---
player: Bob
company: JHA
orders:
  - lay: {hex: F8, tile: 8888, rotation: 2}
  - run:
      - {train: 6, route: [D12, D10, E11, F10, F8, G7, H6, H4, G3, H2, I1]}
  - dividend: pay
---
player: Dee
company: BCR
orders:
  - run:
      - {train: 6, route: [Q15, P14, O13, O11, N10, O9, P8, Q7]}
  - dividend: pay
---
player: Ann
company: JHU
orders:
  - run:
      - {train: 4+4, route: [F8, G9, H10, H12, H14, I13, J14, K15, L16]}
      - {train: 6E, route: [H6, G7, F8, F10, F12, E13, F14, G13, H14, I15, J16, K15]}
  - dividend: pay
---
player: Cy
company: SCR
orders:
  - lay: {hex: N12, tile: 8875, rotation: 1}
  - run:
      - {train: 6E, route: [Q15, P14, O13, O11, N10, N12, O11, P12, P10, P8, Q7]}
  - dividend: pay
---
player: Dee
company: BZU
orders:
  - lay: {hex: H6, tile: 63, rotation: 1}
  - run:
      - {train: 6, route: [C9, C11, D12, D10, E11, F10, F8, G7, H6]}
  - dividend: pay
---
player: Bob
company: WNR
orders:
  - lay: {hex: B6, tile: 7, rotation: 4}
  - lay: {hex: K9, tile: 8, rotation: 5}
  - run:
      - {train: 4+4, route: [F8, G9, H10, G11, H12, I11, J12, J14, K15]}
      - {train: 6E, route: [K1, L2, M3, M5, M7, N8, N10, N12, O11, P12, P10, P8, Q7]}
  - dividend: pay
---
player: Dee
company: QSR
orders:
  - lay: {hex: K13, tile: 14, rotation: 2}
  - run:
      - {train: 6E, route: [A3, A5, A7, B8, C9, C11, D12, D10, E11, F10, F8, G9, H10, H12, H14, I15, J16, K15, J14, J12]}
  - dividend: pay
---
player: Ann
company: JGG
orders:
  - lay: {hex: G3, tile: 611, rotation: 2}
  - run:
      - {train: 8, route: [B8, C9, D10, E11, F10, F8, G7, H6, I5, J6, J4, J2, K1]}
  - dividend: pay
---
player: Cy
orders:
  - buy: WNR
---
player: Bob
orders:
  - buy: WNR
---
player: Dee
orders:
  - buy: WNR
---
player: Ann
orders:
  - pass
---
player: Cy
orders:
  - buy: WNR
---
player: Bob
orders:
  - buy: JHU
---
player: Dee
orders:
  - buy: JHU
---
player: Ann
orders:
  - pass
---
player: Cy
orders:
  - buy: HKR
---
player: Bob
orders:
  - buy: JHU
---
player: Dee
orders:
  - buy: BCR
---
player: Ann
orders:
  - pass
---
player: Cy
orders:
  - pass
---
player: Bob
orders:
  - buy: JGG
---
player: Dee
orders:
  - pass
---
player: Ann
orders:
  - pass
---
player: Cy
orders:
  - pass
---
player: Bob
orders:
  - buy: NXR
---
player: Dee
orders:
  - pass
---
player: Ann
orders:
  - pass
---
player: Cy
orders:
  - pass
---
player: Bob
orders:
  - pass
---
player: Ann
company: JGG
orders:
  - pass
---
player: Cy
company: CKR
orders:
  - run:
      - {train: 6E, route: [K1, L2, M3, M5, M7, N6, O5, O7, P8, P10, P12, O11, N12, N10, O11, O13, P14, Q15]}
  - dividend: pay
---
player: Bob
company: NXR
orders:
  - lay: {hex: K11, tile: 24, rotation: 3}
  - run:
      - {train: 4+4, route: [K15, J14, J12, K11, L12, M13, N12, O11, P12, Q13]}
  - dividend: withhold
---
player: Ann
company: LHR
orders:
  - lay: {hex: J4, tile: 23, rotation: 1}
  - run:
      - {train: 6, route: [I1, I3, J2, K1]}
  - dividend: pay
---
player: Cy
company: HKR
orders:
  - run:
      - {train: 6, route: [H6, G7, F8, F10, F12, E13, F14, G13, H14, I15, J16, K15]}
  - dividend: pay
---
player: Bob
company: JHA
orders:
  - lay: {hex: F4, tile: 8863, rotation: 1}
  - run:
      - {train: 6, route: [D12, D10, E11, F10, F8, G7, H6, H4, G3, F4]}
  - dividend: pay
---
player: Dee
company: BCR
orders:
  - run:
      - {train: 6, route: [J12, K11, L12, M13, N12, N10, O9, P8, Q7]}
  - dividend: pay
---
player: Ann
company: JHU
orders:
  - run:
      - {train: 4+4, route: [F8, G9, H10, H12, H14, I13, J14, K15, L16]}
      - {train: 6E, route: [H6, G7, F8, F10, F12, E13, F14, G13, H14, I15, J16, K15]}
  - dividend: pay
---
player: Cy
company: SCR
orders:
  - lay: {hex: M7, tile: 895, rotation: 2}
  - run:
      - {train: 6E, route: [Q15, P14, O13, O11, N10, N12, O11, P12, P10, P8, Q7]}
  - dividend: pay
---
player: Dee
company: BZU
orders:
  - lay: {hex: I7, tile: 7, rotation: 2}
  - lay: {hex: E7, tile: 8, rotation: 5}
  - run:
      - {train: 6, route: [C9, C11, D12, D10, E11, F10, F8, G7, H6]}
  - dividend: pay
---
player: Bob
company: WNR
orders:
  - lay: {hex: E5, tile: 8, rotation: 4}
  - lay: {hex: F2, tile: 7, rotation: 4}
  - run:
      - {train: 4+4, route: [K15, J14, J12, K11, L12, M13, N12, O11, P12, Q13]}
      - {train: 6E, route: [K1, L2, M3, M5, M7, N8, N10, O9, P8, Q7]}
  - dividend: pay
---
player: Dee
company: QSR
orders:
  - lay: {hex: F10, tile: 63, rotation: 1}
  - run:
      - {train: 6E, route: [A3, A5, A7, B8, C9, C11, D12, D10, E11, F10, F8, G9, H10, H12, H14, I13, J14, K15]}
  - dividend: pay
---
player: Ann
company: JGG
orders:
  - lay: {hex: K5, tile: 8866, rotation: 0}
  - run:
      - {train: 8, route: [F4, F2, G3, F4, E5, E7, F8, G7, H6, I5, J6, J4, J2, K1]}
  - dividend: pay
---
player: Ann
company: JGG
orders:
  - pass
---
player: Cy
company: CKR
orders:
  - run:
      - {train: 6E, route: [K1, L2, M3, M5, M7, N6, O5, O7, P8, P10, P12, O11, N12, N10, O11, O13, P14, Q15]}
  - dividend: pay
---
player: Bob
company: NXR
orders:
  - lay: {hex: L6, tile: 9, rotation: 2}
  - lay: {hex: L8, tile: 8, rotation: 4}
  - run: []
  - dividend: withhold
  - buy_train: 10
---
player: Ann
company: LHR
orders:
  - lay: {hex: K5, tile: 8871, rotation: 3}
  - run:
      - {train: 6, route: [K1, J2, J4, K5, L6, M7]}
  - dividend: pay
---
player: Cy
company: HKR
orders:
  - run:
      - {train: 6, route: [D12, E13, F12, F10, F8, E7, E5, F4, G3]}
  - dividend: pay
---
player: Bob
company: JHA
orders:
  - lay: {hex: L14, tile: 15, rotation: 2}
  - run:
      - {train: 6, route: [D12, D10, E11, F10, F8, G7, H6, H4, G3, F4]}
  - dividend: pay
---
player: Dee
company: BCR
orders:
  - run:
      - {train: 6, route: [M7, N6, O5, O7, P8, O9, N10, N12]}
  - dividend: pay
---
player: Ann
company: JHU
orders:
  - run:
      - {train: 6E, route: [D12, E13, F12, F10, F8, G9, H10, H12, H14, I15, J16, K15, L14, K13, J12]}
  - dividend: pay
---
player: Cy
company: SCR
orders:
  - lay: {hex: J12, tile: 455, rotation: 0}
  - run:
      - {train: 6E, route: [D12, D10, E11, F10, F8, G9, H10, H12, H14, I13, J14, K15, L14, K13, J12, K11, L12, M13, N12, N10, O11, O13, P14, Q15]}
  - dividend: pay
---
player: Dee
company: BZU
orders:
  - lay: {hex: L14, tile: 63, rotation: 0}
  - run:
      - {train: 6, route: [E13, D12, D10, E11, F10, F8, E7, E5, F4, G3]}
  - dividend: pay
---
player: Bob
company: WNR
orders:
  - lay: {hex: G5, tile: 8, rotation: 5}
  - run:
      - {train: 6E, route: [F8, G9, H10, H12, H14, I13, J14, K15, L14, K13, J12, K11, L12, M13, N12, N10, N8, M7, L6, K5, J4, J2, K1]}
  - dividend: pay
---
player: Dee
company: QSR
orders:
  - lay: {hex: K7, tile: 887, rotation: 1}
  - run:
      - {train: 6E, route: [A3, A5, A7, B8, C9, C11, D12, D10, E11, F10, F8, G9, H10, H12, H14, I13, J14, K15, L14, K13, J12, K11, L10, K9, K7, K5, J4, J2, K1]}
  - dividend: pay
---
player: Ann
company: JGG
orders:
  - lay: {hex: L4, tile: 8, rotation: 3}
  - run:
      - {train: 8, route: [F4, F2, G3, F4, E5, E7, F8, G7, H6, I5, J6, J4, J2, K1]}
  - dividend: pay
---
player: Cy
company: CKR
orders:
  - run:
      - {train: 6E, route: [F8, G9, H10, I9, J10, J12, J14, K15, L14, L12, M11, M13, N12, N10, O9, P8, O7, O5, N6, M7, L6, K5, J4, J2, K1]}
  - dividend: pay
---
player: Bob
company: NXR
orders:
  - lay: {hex: O5, tile: 455, rotation: 4}
  - run:
      - {train: 10, route: [H14, I15, J16, K15, L14, K13, J12, K11, L12, M13, N12, N10, O9, P8, Q7]}
  - dividend: pay
---
player: Ann
company: LHR
orders:
  - lay: {hex: H10, tile: 63, rotation: 2}
  - token: F8
  - run:
      - {train: 6, route: [D12, D10, E11, F10, F8, E7, E5, F4, G3, H4, H6]}
  - dividend: pay
---
player: Cy
company: HKR
orders:
  - run:
      - {train: 6, route: [D12, E13, F12, F10, F8, E7, E5, F4, G3]}
  - dividend: pay
---
player: Bob
company: JHA
orders:
  - lay: {hex: H6, tile: 455, rotation: 2}
  - run:
      - {train: 6, route: [D12, D10, E11, F10, F8, G7, H6, G5, G3, F4]}
  - dividend: pay
---
player: Dee
company: BCR
orders:
  - run:
      - {train: 6, route: [M7, N6, O5, O7, P8, O9, N10, N12]}
  - dividend: pay
---
player: Ann
company: JHU
orders:
  - run:
      - {train: 6E, route: [K1, J2, J4, K5, K7, K9, L10, K11, J12, J10, I9, H10, G9, F8, F10, F12, E13, F14, G13, H14, I15, J16, K15, L14, L12, M11, M13, N12, N10, O11, O13, P14, Q15]}
  - dividend: pay
---
player: Cy
company: SCR
orders:
  - lay: {hex: L10, tile: 63, rotation: 3}
  - run:
      - {train: 6E, route: [F8, G9, H10, I9, J10, J12, J14, K15, L14, L12, M11, M13, N12, N10, O9, P8, O7, O5, N4, M3, L2, K1]}
  - dividend: pay
---
player: Dee
company: BZU
orders:
  - lay: {hex: N10, tile: 895, rotation: 2}
  - run:
      - {train: 6, route: [D12, D10, E11, F10, F8, G7, H6, G5, G3, F4]}
  - dividend: pay
---
player: Bob
company: WNR
orders:
  - lay: {hex: B8, tile: 895, rotation: 1}
  - run:
      - {train: 6E, route: [F8, G9, H10, H12, H14, I13, J14, K15, L14, K13, J12, K11, L12, M13, N12, N10, N8, M7, L6, K5, J4, J2, K1]}
  - dividend: pay
---
player: Dee
company: QSR
orders:
  - lay: {hex: J6, tile: 63, rotation: 3}
  - run:
      - {train: 6E, route: [D12, D10, E11, F10, F8, G9, H10, H12, H14, I13, J14, K15, L14, K13, J12, K11, L12, M13, N12, N10, O9, P8, O7, O5, N4, M3, M5, L4, K5, J4, J2, K1]}
  - dividend: pay
---
player: Ann
company: JGG
orders:
  - lay: {hex: O7, tile: 63, rotation: 0}
  - run:
      - {train: 8, route: [B8, C9, D10, E11, F10, F8, G7, H6, I5, J6, J4, J2, K1]}
  - dividend: pay

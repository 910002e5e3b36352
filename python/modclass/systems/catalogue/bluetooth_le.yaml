name: Bluetooth LE
description: Advertising at 1 Mbit/s. A connection's packets have an address and a CRC seed of their own
sources:
  - https://github.com/JiaoXianjun/BTLE/blob/0e8bd1897e/python/btlelib.py
bands_mhz: [[2400, 2483.5]]
modes:
  - modulation: MSK
    bandwidth_hz: [700000, 2000000]
    symbol_rate_hz: [1000000]
    frame:
      name: advertising packet
      start: "0x6B7D9171"  # The access address 0x8E89BED6, lowest bit first.
      whitening:  # Of channels 37, 38 and 39.
        - "0xB14BEA85BCE5660DAE8C881269EE1FC 011"
        - "0x6BA322049A7B87F1D8A5F542DE72B30 011"
        - "0xF8EC52FAA16F3959836BA322049A7B8 011"
      bytes: [6, 260]
      crc: {bits: 24, polynomial: 0x00065B, initial: 0x555555}

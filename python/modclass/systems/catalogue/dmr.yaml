name: DMR
description: Digital Mobile Radio, with two time slots of 30 ms
sources:
  - https://github.com/g4klx/MMDVM/blob/07b056d831/DMRDefines.h
  - https://github.com/g4klx/MMDVMHost/blob/3109cd03ae/DMRDefines.h
bands_mhz: [[136, 174], [380, 527], [764, 941]]
modes:
  - modulation: 4FSK
    bandwidth_hz: [4500, 16000]
    symbol_rate_hz: [4800]
    tones: [3, 2, 0, 1]
    sync:
      every_symbols: [144]
      words:  # Each data sync is its voice sync upside down, so an inverted spectrum swaps their names.
        base-station voice sync: "0x755FD7DF75F7"
        base-station data sync: "0xDFF57D75DF5D"
        mobile voice sync: "0x7F7D5DD57DFD"
        mobile data sync: "0xD5D7F77FD757"
        direct-mode slot 1 voice sync: "0x5D577F7757FF"
        direct-mode slot 1 data sync: "0xF7FDD5DDFD55"
        direct-mode slot 2 voice sync: "0x7DFFD5F55D5F"
        direct-mode slot 2 data sync: "0xD7557F5FF7F5"

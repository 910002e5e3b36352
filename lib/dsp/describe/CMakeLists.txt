target_sources(modclass-dsp PRIVATE
    baseband.cc
    carrier.cc
    describe.cc
    envelope.cc
    equaliser.cc
    frequency.cc
    lines.cc
    powers.cc
    sheet.cc
    spectrum.cc
    symbols.cc)

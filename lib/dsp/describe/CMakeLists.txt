target_sources(modclass-dsp PRIVATE
    baseband.cc
    carrier.cc
    constellation.cc
    describe.cc
    envelope.cc
    equaliser.cc
    frequency.cc
    likelihood.cc
    lines.cc
    matched_filter.cc
    powers.cc
    sheet.cc
    sidebands.cc
    spectrum.cc
    symbol_statistics.cc
    symbols.cc
    texture.cc)

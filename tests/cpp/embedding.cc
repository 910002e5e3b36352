// A plain C++ program that uses the installed blocks. It prints where they find a tone.
#include <gnuradio/analog/noise_source.h>
#include <gnuradio/analog/sig_source.h>
#include <gnuradio/blocks/add_blk.h>
#include <gnuradio/blocks/head.h>
#include <gnuradio/blocks/message_debug.h>
#include <gnuradio/blocks/vector_sink.h>
#include <gnuradio/modclass/normalizer_cc.h>
#include <gnuradio/modclass/signal_detector.h>
#include <gnuradio/modclass/stft.h>
#include <gnuradio/top_block.h>

#include <algorithm>
#include <iostream>

int main()
{
    const auto flowgraph = gr::make_top_block("embedding");
    const auto sum = gr::blocks::add_cc::make();
    const auto head = gr::blocks::head::make(sizeof(gr_complex), 100000);
    flowgraph->connect(gr::analog::sig_source_c::make(1e6, gr::analog::GR_COS_WAVE, 125e3, 1), 0, sum, 0);
    flowgraph->connect(gr::analog::noise_source_c::make(gr::analog::GR_GAUSSIAN, 0.1F), 0, sum, 1);
    flowgraph->connect(sum, 0, head, 0);

    const auto normalizer = gr::modclass::normalizer_cc::make();
    const auto stft = gr::modclass::stft::make(256, 256);
    const auto spectra = gr::blocks::vector_sink_f::make(256);
    flowgraph->connect(head, 0, normalizer, 0);
    flowgraph->connect(normalizer, 0, stft, 0);
    flowgraph->connect(stft, 0, spectra, 0);

    const auto detector = gr::modclass::signal_detector::make(1e6);
    const auto pdus = gr::blocks::message_debug::make();
    flowgraph->connect(head, 0, detector, 0);
    flowgraph->msg_connect(detector, "pdus", pdus, "store");
    flowgraph->run();

    const std::vector<float> levels = spectra->data();
    std::cout << std::max_element(levels.begin(), levels.begin() + 256) - levels.begin() << '\n';
    for (int index = 0; index < static_cast<int>(pdus->num_messages()); ++index)
        std::cout << pmt::dict_ref(pmt::car(pdus->get_message(index)), pmt::intern("offset_hz"), pmt::PMT_NIL) << '\n';
}

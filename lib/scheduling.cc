#include "scheduling.h"

#include <gnuradio/block_detail.h>
#include <gnuradio/block_registry.h>
#include <gnuradio/buffer_reader.h>

namespace gr::modclass {

bool input_has_ended(const gr::block& block)
{
    const gr::buffer_reader_sptr input = block.detail()->input(0);
    const gr::thread::scoped_lock lock(*input->mutex());
    return input->done();
}

bool is_rest_of_input(const gr::block& block, int count)
{
    const gr::buffer_reader_sptr input = block.detail()->input(0);
    const gr::thread::scoped_lock lock(*input->mutex());
    return input->done() && input->items_available() == count;
}

void reserve_input(gr::block& block, int items)
{
    block.set_relative_rate(1, std::max(items / 2 / block.output_multiple(), 1));
}

void start_reading(gr::block& block, int decimation) { block.set_relative_rate(1, decimation); }

void wait_for_subscribers(gr::block& block, const pmt::pmt_t& port, size_t most)
{
    for (pmt::pmt_t rest = block.message_subscribers(port); pmt::is_pair(rest); rest = pmt::cdr(rest)) {
        const gr::block_sptr reader = gr::cast_to_block_sptr(global_block_registry.block_lookup(pmt::caar(rest)));
        const pmt::pmt_t queue = pmt::cdar(rest);
        // Boost's sleep, unlike the standard one, ends when the flowgraph is stopped.
        while (reader && reader->nmsgs(queue) > most && !reader->empty_handled_p(queue) && !reader->finished())
            boost::this_thread::sleep(boost::posix_time::milliseconds(1));
    }
}

} // namespace gr::modclass

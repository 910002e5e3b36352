// What blocks need of GNU Radio's scheduler, and have no one call for.
#pragma once

#include <gnuradio/block.h>

namespace gr::modclass {

//! Whether the first input will bring nothing more than it now holds.
//!
//! The scheduler ends a block without calling it once that input is empty. A block with work left for the end
//! therefore leaves an item unread until this is true.
bool input_has_ended(const gr::block& block);

//! Whether the first input has ended, with just `count` items left.
bool is_rest_of_input(const gr::block& block, int count);

//! Makes the buffer before a block hold at least `items`. Buffers are sized by the rate of their readers, so this
//! poses as a decimator until the block calls start_reading(), which it must do in start().
void reserve_input(gr::block& block, int items);
void start_reading(gr::block& block, int decimation = 1);

//! Waits while a subscriber of the port has more than `most` messages to handle. Their queues have no limit.
void wait_for_subscribers(gr::block& block, const pmt::pmt_t& port, size_t most);

} // namespace gr::modclass

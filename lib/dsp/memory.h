// Storage for sample arrays. One frame makes hundreds of short-lived ones, so each thread keeps those it
// has freed: going to the heap each time costs a seventh of all the work.
#pragma once

#include <cstddef>

namespace gr::modclass::dsp {

void* take_block(size_t bytes);

//! Any thread may return any block.
void return_block(void* block, size_t bytes) noexcept;

//! Aligned for VOLK and FFTW. A new array is not cleared unless it is given a value.
template <typename T>
struct recycling_allocator {
    using value_type = T;

    recycling_allocator() = default;
    template <typename U>
    explicit recycling_allocator(const recycling_allocator<U>& /*other*/)
    {
    }
    bool operator==(const recycling_allocator&) const = default;

    T* allocate(size_t count) { return static_cast<T*>(take_block(count * sizeof(T))); }
    void deallocate(T* block, size_t count) noexcept { return_block(block, count * sizeof(T)); }
    void construct(T* /*place*/) {}
    void construct(T* place, const T& value) { *place = value; }
};

} // namespace gr::modclass::dsp

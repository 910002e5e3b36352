#include "memory.h"

#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <bit>
#include <memory>
#include <new>

namespace gr::modclass::dsp {
namespace {

constexpr std::align_val_t alignment{ 64 };
constexpr size_t shelves = 19; // One for each power of two, up to 256 KiB.
constexpr size_t shelf_depth = 24;

struct shelf {
    std::array<void*, shelf_depth> blocks;
    size_t count;
};

// Plain data, so that it can still be used by destructors that run after the keeper's.
thread_local std::array<shelf, shelves> stock{};
thread_local bool closed = false;

struct keeper {
    ~keeper()
    {
        closed = true;
        for (shelf& each : stock)
            while (each.count > 0)
                ::operator delete(each.blocks[--each.count], alignment);
    }
};

size_t shelf_for(size_t bytes) { return std::bit_width((bytes | 64) - 1); }

//! The detector's rings are read across their rows, which on small pages costs a miss of the TLB for each.
void* take_large(size_t bytes)
{
    void* block = ::operator new(bytes, alignment);
#ifdef MADV_HUGEPAGE
    constexpr size_t huge_page = 1 << 21;
    // Not its start, which is all that a short input touches.
    void* pages = static_cast<char*>(block) + std::min(bytes, huge_page);
    bytes -= std::min(bytes, huge_page);
    if (std::align(huge_page, huge_page, pages, bytes) != nullptr)
        madvise(pages, bytes / huge_page * huge_page, MADV_HUGEPAGE);
#endif
    return block;
}

} // namespace

void* take_block(size_t bytes)
{
    const size_t index = shelf_for(bytes);
    if (index >= shelves)
        return take_large(bytes);
    shelf& kept = stock[index];
    return kept.count > 0 ? kept.blocks[--kept.count] : ::operator new (size_t{ 1 } << index, alignment);
}

void return_block(void* block, size_t bytes) noexcept
{
    thread_local const keeper at_thread_exit;
    const size_t index = shelf_for(bytes);
    if (index >= shelves || closed || stock[index].count == shelf_depth)
        ::operator delete(block, alignment);
    else
        stock[index].blocks[stock[index].count++] = block;
}

} // namespace gr::modclass::dsp

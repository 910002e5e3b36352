// GNU Radio's log, for a program to read. The scheduler tells of a block's death nowhere else.
#pragma once

#include <gnuradio/logger.h>
#include <spdlog/sinks/base_sink.h>

#include <deque>
#include <exception>
#include <mutex>
#include <thread>
#include <utility>

namespace gr::modclass {

struct log_entry {
    std::string text;
    bool is_fatal; //!< The thread that said it has ended.
};

class log_tap : public spdlog::sinks::base_sink<std::mutex>
{
public:
    static log_tap& instance()
    {
        static const auto tap = [] {
            auto made = std::make_shared<log_tap>();
            made->set_level(spdlog::level::warn);
            gr::logging::singleton().add_default_sink(made);
            return made;
        }();
        return *tap;
    }

    //! An unplugged radio's driver throws again as it is stopped, in a destructor, which aborts the process.
    //! This logs that instead, and holds the thread while the program saves its results and exits.
    static void defer_aborts()
    {
        std::set_terminate([] {
            instance().add_locked({ cause_of_abort(), true });
            std::this_thread::sleep_for(std::chrono::minutes(1));
            std::abort();
        });
    }

    //! The warnings and errors since the last call.
    std::deque<log_entry> take()
    {
        const std::scoped_lock lock(mutex_);
        return std::exchange(d_entries, {});
    }

private:
    static constexpr size_t most_warnings = 100;

    static std::string cause_of_abort()
    {
        try {
            if (const std::exception_ptr thrown = std::current_exception())
                std::rethrow_exception(thrown);
        } catch (const std::exception& error) {
            return error.what();
        } catch (...) {
            return "an unknown exception";
        }
        return "its driver aborted";
    }

    void add_locked(log_entry entry)
    {
        const std::scoped_lock lock(mutex_);
        d_entries.push_back(std::move(entry));
    }

    void sink_it_(const spdlog::details::log_msg& message) override
    {
        const bool is_fatal = message.logger_name == "thread_body_wrapper";
        if (is_fatal || d_entries.size() < most_warnings)
            d_entries.push_back({ { message.payload.begin(), message.payload.end() }, is_fatal });
    }

    void flush_() override {}

    std::deque<log_entry> d_entries;
};

} // namespace gr::modclass

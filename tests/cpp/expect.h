// All that the C++ tests need of a framework.
#pragma once

#include <cmath>
#include <initializer_list>
#include <iostream>
#include <stdexcept>
#include <string>

inline void expect(bool holds, const std::string& what)
{
    if (!holds)
        throw std::logic_error(what);
}

inline void expect_near(double value, double wanted, double tolerance, const std::string& what)
{
    expect(std::abs(value - wanted) <= tolerance,
           what + ": " + std::to_string(value) + ", not " + std::to_string(wanted));
}

//! Runs every test, and gives the number that failed.
inline int run(std::initializer_list<void (*)()> tests)
{
    int failures = 0;
    for (const auto test : tests) {
        try {
            test();
        } catch (const std::exception& error) {
            std::cerr << "failed: " << error.what() << '\n';
            ++failures;
        }
    }
    return failures;
}

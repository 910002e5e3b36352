#pragma once

#include <pybind11/complex.h>
#include <pybind11/numpy.h>

#include <span>

template <typename T>
using array = pybind11::array_t<T, pybind11::array::c_style | pybind11::array::forcecast>;

template <typename T>
std::span<const T> view(const array<T>& values)
{
    return { values.data(), static_cast<size_t>(values.size()) };
}

//! A property that shows a member's values to NumPy without copying them.
template <typename Owner, typename Values>
auto samples_of(Values Owner::*member)
{
    return [member](const pybind11::object& owner) {
        const Values& values = owner.cast<const Owner&>().*member;
        return array<typename Values::value_type>(std::ssize(values), values.data(), owner);
    };
}

#pragma once

#include "box.h"

#include <map>

namespace gr::modclass::dsp {

//! The places of signals that are known or likely. Most proposals are their details or their echoes at other scales,
//! and need be neither fitted nor judged.
class claims
{
public:
    //! A signal that `is_settled` cannot turn out to be a part of something wider.
    void add(const box& place, bool is_settled);

    //! Whether they account for the power in a box.
    //! With `doubting`, one that is not settled does not account for a far narrower box that lasts as long.
    bool explain(const box& place, bool doubting) const;

private:
    struct claim {
        box place;
        bool is_settled;
    };

    //! By the octave of their width, and then by their lower edge.
    std::map<int, std::multimap<double, claim>> d_claims;
};

} // namespace gr::modclass::dsp

#pragma once

#include "bfloat.h"

namespace gr::modclass::dsp {

//! A fully connected layer, for one input at a time. Its time goes on fetching the weights, so they are kept in 16
//! bits, in the order in which they are used.
class dense
{
public:
    //! \param values its weights as [inputs][outputs], and then its biases.
    dense(real_view values, int outputs);

    reals operator()(real_view in) const;

private:
    bfloats d_weights; //!< [panels of outputs][inputs][the outputs of a panel]
    reals d_biases;
};

} // namespace gr::modclass::dsp

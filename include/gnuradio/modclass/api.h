#pragma once

#include <gnuradio/attributes.h>

#ifdef gnuradio_modclass_EXPORTS
#define MODCLASS_API __GR_ATTR_EXPORT
#else
#define MODCLASS_API __GR_ATTR_IMPORT
#endif

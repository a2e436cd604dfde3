// Behaviour is inlined into generated code so that constants and features fold away, unless the
// model is too large to optimise.
#pragma once

#ifdef GPSSC_UNOPTIMISED
#define GPSSC_INLINE inline
#else
#define GPSSC_INLINE [[gnu::always_inline]] inline
#endif

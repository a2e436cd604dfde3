// Behaviour is inlined into generated code so that constants and features fold away. For a very
// large model the compiler defines GPSSC_COMPACT, which trades that for a quick build.
#pragma once

#ifdef GPSSC_COMPACT
#define GPSSC_INLINE inline
#else
#define GPSSC_INLINE [[gnu::always_inline]] inline
#endif

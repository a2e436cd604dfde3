// Behaviour is inlined into generated code so that constants and features fold away, unless the
// model is too large to optimise.
#pragma once

#ifdef GPSSC_UNOPTIMISED
#define GPSSC_INLINE inline
#else
#define GPSSC_INLINE [[gnu::always_inline]] inline
#endif

// For a long part of a common block. A model has one copy, into which its constant arguments fold,
// and which is inlined only if it has one caller.
#define GPSSC_SHARED [[clang::internal_linkage]] inline

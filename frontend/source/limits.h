// Limits on a model's text. They are far above real use, and keep translation within about a
// gigabyte of memory and an ordinary stack.
#pragma once

#include <cstddef>

namespace gpssc::frontend::limits {

constexpr std::size_t sourceBytes = 8 << 20; ///< Of all the model's files together.
constexpr std::size_t includeDepth = 20;
constexpr std::size_t includedFiles = 1000;
constexpr std::size_t blocks = 100'000;
constexpr std::size_t statementTokens = 200'000; ///< A procedure is one statement.
constexpr std::size_t nesting = 250;             ///< Of expressions and PLUS statements.
constexpr std::size_t nameLength = 250;
constexpr std::size_t diagnostics = 1000;

} // namespace gpssc::frontend::limits

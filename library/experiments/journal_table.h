// The ruled tables that ANOVA and EFFECTS write to the journal.
#pragma once

#include <string>
#include <vector>

namespace gpssc::runtime {

using JournalRow = std::vector<std::string>;
using JournalSection = std::vector<JournalRow>;

/// Puts a rule around each section. The first column is set to the left and the others to the
/// right. A row may leave out its last columns.
std::string layOut(const std::vector<JournalSection>& sections);

/// With a fixed number of decimal places, and no sign on a zero.
std::string figure(double value, int places = 3);

} // namespace gpssc::runtime

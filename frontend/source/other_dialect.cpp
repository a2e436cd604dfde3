#include "frontend/source/other_dialect.h"

#include "support/text.h"

#include <algorithm>
#include <regex>

namespace gpssc::frontend {

void nameOtherDialect(const Sources& sources, Diagnostics& diagnostics) {
  if (std::ranges::count(diagnostics.list(), Problem::OtherDialect, &Diagnostic::problem) != 0)
    return;

  // Its statements, its variables, its typed parameters and cells, and its SNAs with parentheses.
  const std::regex mark(
      R"(^\s*(\w+\s+)?(B?LET|B?PUTPIC|B?PUTSTRING|B?GETLIST|BSTORAGE|FILEDEF|REALLOCATE|ENDDO|ENDIF|UNLIST|RVEXPO|RVNORM|RVTRI)\b)"
      R"(|^\s*(INTEGER|REAL|V?CHAR\*\d+|DO)\s+&|[,(=]&[A-Z]|^\s*(\w+\s+){1,2}&[A-Z])"
      R"(|\bRV(EXPO|NORM|TRI|UNI)\(|\b(P[HFBL]|[XM][HFBL])[$(]|,\d*(P[HFBL]|[XM][HFBL])\s*(,|$))"
      R"(|\b(MATRIX\s+M[HXBL],|STORAGE\s+S[($\d]))");
  constexpr std::size_t longestLine = 200;
  for (FileId file = 0; file < sources.files().size(); ++file) {
    for (std::uint32_t number = 1; number <= std::min(sources[file].lineCount(), 5000U); ++number) {
      const std::string_view line = sources[file].line(number);
      const std::string code =
          toUpper(line.substr(0, std::min(line.find_first_of(";\""), longestLine)));
      if (!code.starts_with('*') && std::regex_search(code, mark)) {
        diagnostics.report(Problem::OtherDialect, {file},
                           "this is a GPSS/H program, as line " + std::to_string(number) +
                               " shows; gpssc takes GPSS World models");
        return;
      }
    }
  }
}

} // namespace gpssc::frontend

// Writing C++. A model's text reaches it only through escaped() and identifier().
#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>

namespace gpssc::codegen {

/// Text that is safe both between double quotes and after //. It keeps printable ASCII and the
/// letters of European alphabets, and writes every other byte in octal.
std::string escaped(std::string_view text);

inline std::string quoted(std::string_view text) {
  return '"' + escaped(text) + '"';
}

/// The ASCII letters and digits of `text`, in lower case, made unique by `index`.
std::string identifier(std::string_view text, std::size_t index);

/// A literal of type double that reads back as exactly `number`.
std::string realLiteral(double number);

/// Lines of C++, indented by their braces.
class Code {
public:
  template <class... Arguments>
  void line(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    text_.append(2 * depth_, ' ');
    text_ += fmt::format(format, std::forward<Arguments>(arguments)...);
    text_ += '\n';
  }

  /// A line that ends in an opening brace.
  template <class... Arguments>
  void open(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    const std::string head = fmt::format(format, std::forward<Arguments>(arguments)...);
    line("{}{}{{", head, head.empty() ? "" : " ");
    ++depth_;
  }

  void close(std::string_view tail = "") {
    --depth_;
    line("}}{}", tail);
  }

  void openElse() {
    close(" else {");
    ++depth_;
  }

  void blankLine() { text_ += '\n'; }
  /// At the present indentation.
  void append(const Code& other);
  const std::string& text() const { return text_; }

private:
  std::string text_;
  std::size_t depth_ = 0;
};

} // namespace gpssc::codegen

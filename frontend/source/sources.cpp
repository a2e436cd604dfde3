#include "frontend/source/sources.h"

namespace gpssc::frontend {

SourceFile::SourceFile(std::string name, std::string text, std::string guessedCharset)
    : name_(std::move(name)), text_(std::move(text)), guessedCharset_(std::move(guessedCharset)),
      lineStarts_{0} {
  if (!text_.empty() && !text_.ends_with('\n'))
    text_ += '\n';
  for (std::size_t i = 0; i < text_.size(); ++i)
    if (text_[i] == '\n')
      lineStarts_.push_back(i + 1);
}

std::string_view SourceFile::line(std::uint32_t number) const {
  if (number == 0 || number > lineCount())
    return {};
  const std::size_t start = lineStarts_[number - 1];
  return std::string_view(text_).substr(start, lineStarts_[number] - 1 - start);
}

FileId Sources::add(std::string name, std::string text, std::string guessedCharset) {
  files_.emplace_back(std::move(name), std::move(text), std::move(guessedCharset));
  return static_cast<FileId>(files_.size() - 1);
}

} // namespace gpssc::frontend

// The Language Server Protocol, for gpssc lsp and for the workbench.
#pragma once

#include "frontend/editor/document.h"

#include <nlohmann/json_fwd.hpp>

namespace gpssc::server {

class Server {
public:
  /// Gives the messages to send in return.
  std::vector<nlohmann::json> handle(const std::string& message);

  bool hasExited() const { return hasExited_; }
  bool wasShutDown() const { return wasShutDown_; }

private:
  nlohmann::json answer(const std::string& method, const nlohmann::json& parameters);
  std::vector<nlohmann::json> notice(const std::string& method, const nlohmann::json& parameters);

  void checkSaved(const frontend::Document& document) const;

  std::map<std::string, frontend::Document> documents_; ///< By URI.
  std::vector<std::string> settings_;                   ///< As for --set.
  bool isInitialized_ = false;
  bool wasShutDown_ = false;
  bool hasExited_ = false;
};

/// On standard input and output. False unless the client ended it in the proper way.
bool serve();

} // namespace gpssc::server

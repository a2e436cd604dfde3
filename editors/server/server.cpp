#include "editors/server/server.h"

#include "editors/server/answers.h"
#include "support/files.h"
#include "support/text.h"

#include <iostream>

namespace gpssc::server {
namespace {

constexpr std::string_view aboutDocument = "textDocument/";

Json reply(const Json& id, const char* kind, Json contents) {
  return {{"jsonrpc", "2.0"}, {"id", id}, {kind, std::move(contents)}};
}

Json notification(const char* method, Json parameters) {
  return {{"jsonrpc", "2.0"}, {"method", method}, {"params", std::move(parameters)}};
}

} // namespace

std::vector<Json> Server::handle(const std::string& message) {
  const Json parsed = Json::parse(message, nullptr, false);
  const Json id = parsed.is_object() ? parsed.value("id", Json()) : Json();
  Refusal refusal{parseError, "this is no JSON object"};
  try {
    if (parsed.is_object() && !parsed.contains("method"))
      return {};
    if (parsed.is_object() && !parsed.contains("id"))
      return notice(parsed.at("method"), parsed.value("params", Json::object()));
    if (parsed.is_object())
      return {
          reply(id, "result", answer(parsed.at("method"), parsed.value("params", Json::object())))};
  } catch (const Refusal& thrown) {
    refusal = thrown;
  } catch (const std::exception& error) {
    refusal = {invalidParameters, error.what()};
  }
  if (parsed.is_object() && id.is_null())
    return {notification("window/logMessage", {{"type", 1}, {"message", refusal.message}})};
  return {reply(id, "error", {{"code", refusal.code}, {"message", refusal.message}})};
}

Json Server::answer(const std::string& method, const Json& parameters) {
  if (method == "initialize") {
    isInitialized_ = true;
    if (const Json own = parameters.value("initializationOptions", Json()); own.is_object())
      settings_ = own.value("set", settings_);
    return {{"capabilities", Answers::capabilities()}, {"serverInfo", {{"name", "gpssc"}}}};
  }
  if (!isInitialized_ || wasShutDown_)
    throw Refusal{wasShutDown_ ? invalidRequest : notInitialized, "the server is not running"};
  if (method == "shutdown") {
    wasShutDown_ = true;
    return nullptr;
  }
  if (!method.starts_with(aboutDocument))
    throw Refusal{methodNotFound, "gpssc does not serve " + method};
  const std::string uri = parameters.at("textDocument").at("uri");
  const auto document = documents_.find(uri);
  if (document != documents_.end() && method.ends_with("/rename"))
    checkSaved(document->second = document->second.reread());
  return document != documents_.end()
             ? Answers(document->second, uri).to(method.substr(aboutDocument.size()), parameters)
             : nullptr;
}

/// The files that it includes are read from the disk, so edits would not fit a text that differs.
void Server::checkSaved(const frontend::Document& document) const {
  const frontend::Sources& sources = document.sources();
  for (frontend::FileId file = 1; file < sources.files().size(); ++file)
    for (const auto& [uri, other] : documents_)
      if (isSamePath(realPath(pathOf(uri)), realPath(sources[file].name())) &&
          other.sources()[0].text() != sources[file].text())
        throw Refusal{requestFailed, "save " + sources[file].name() + " first"};
}

std::vector<Json> Server::notice(const std::string& method, const Json& parameters) {
  hasExited_ |= method == "exit";
  const bool isOpening = method == "textDocument/didOpen";
  const bool isClosing = method == "textDocument/didClose";
  if (!isInitialized_ || (!isOpening && !isClosing && method != "textDocument/didChange"))
    return {};
  const Json& identity = parameters.at("textDocument");
  const std::string uri = identity.at("uri");
  documents_.erase(uri);
  Json published = {{"uri", uri}, {"diagnostics", Json::array()}};
  if (!isClosing) {
    frontend::ModelOptions options;
    options.path = pathOf(uri);
    options.bytes = (isOpening ? identity : parameters.at("contentChanges").back()).at("text");
    options.isUtf8 = true;
    options.settings = settings_;
    published["diagnostics"] =
        Answers(documents_.emplace(uri, options).first->second, uri).diagnostics();
    if (identity.contains("version"))
      published["version"] = identity["version"];
  }
  return {notification("textDocument/publishDiagnostics", published)};
}

bool serve() {
  constexpr std::size_t longestMessage = std::size_t{256} << 20;
  Server server;
  std::size_t size = 0;
  for (std::string header; !server.hasExited() && std::getline(std::cin, header);) {
    if (toLower(header).starts_with("content-length:"))
      size = std::strtoull(header.c_str() + header.find(':') + 1, nullptr, 10);
    if (size > longestMessage)
      return false;
    if (header != "\r" && !header.empty())
      continue;
    std::string message(std::exchange(size, 0), '\0');
    std::cin.read(message.data(), std::ssize(message));
    for (const Json& each : server.handle(message)) {
      const std::string text = each.dump(-1, ' ', false, Json::error_handler_t::replace);
      std::cout << "Content-Length: " << text.size() << "\r\n\r\n" << text << std::flush;
    }
  }
  return server.wasShutDown();
}

} // namespace gpssc::server

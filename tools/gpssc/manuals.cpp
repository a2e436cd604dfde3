#include "tools/gpssc/manuals.h"

#include "support/text.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

namespace gpssc::driver {
namespace {

std::vector<const CLI::App*> commandsOf(const CLI::App& app) {
  return app.get_subcommands([](const CLI::App* command) { return !command->get_group().empty(); });
}

std::vector<const CLI::Option*> optionsOf(const CLI::App& command) {
  return command.get_options([](const CLI::Option* option) { return option->nonpositional(); });
}

std::string roff(const std::string& text) {
  return replaced(replaced(text, '-', "\\-"), '\'', "\\(aq");
}

std::string describe(const CLI::Option& option) {
  const std::string value =
      option.get_expected_min() > 0 ? " \\fI" + roff(option.get_type_name()) + "\\fR" : "";
  return fmt::format(".TP\n\\fB{}\\fR{}\n{}.\n", roff(option.get_name()), value,
                     roff(option.get_description()));
}

constexpr std::string_view manPageEnd = R"(.SH "EXIT STATUS"
0 done; 1 the model does not translate; 2 bad usage or environment;
3 the simulation stopped on an error or a limit; 130 interrupted.
.SH ENVIRONMENT
.TP
.B GPSSC_CXX
The clang++, of version 19 or later, that compiles models.
.TP
.B XDG_CACHE_HOME
Built models are cached in its folder \fIgpssc\fR.
.TP
.B NO_COLOR
Diagnostics have no colour.
.SH "SEE ALSO"
The manual, which starts with \fItutorial.md\fR, and the examples are in
\fIshare/doc/gpssc\fR under the prefix of the installation.
)";

} // namespace

std::string manPage(const CLI::App& app) {
  std::string commands;
  std::vector<std::pair<std::string, std::string>> groups;
  for (const CLI::App* command : commandsOf(app)) {
    std::string own;
    std::vector<std::string> shared;
    for (const CLI::Option* option : optionsOf(*command)) {
      const std::string& name = option->get_group();
      if (name == "Options") {
        own += option != command->get_help_ptr() ? describe(*option) : "";
        continue;
      }
      if (shared.empty() || shared.back() != name)
        shared.push_back(name);
      // The first command has every group.
      if (commands.empty() && (groups.empty() || groups.back().first != name))
        groups.emplace_back(name, "");
      if (commands.empty())
        groups.back().second += describe(*option);
    }
    commands +=
        fmt::format(".SS \"gpssc {} MODEL\"\n{}. See also below: {}.\n{}", command->get_name(),
                    roff(command->get_description()), fmt::join(shared, "; "), own);
  }

  std::string text = fmt::format(
      ".TH GPSSC 1 \"\" \"gpssc {}\"\n.SH NAME\ngpssc \\- compile and run GPSS World models\n"
      ".SH SYNOPSIS\n.B gpssc\n.I COMMAND MODEL\n[\\fIOPTION\\fR...]\n.SH DESCRIPTION\n{}\n"
      "A model is plain text, RTF, or a file that GPSS World saved.\n"
      "A built executable takes the options of \\fBgpssc run\\fR, apart from the model options.\n"
      ".SH COMMANDS\n{}",
      GPSSC_VERSION, app.get_description(), commands);
  for (const auto& [name, options] : groups)
    text += fmt::format(".SH \"{}\"\n{}", toUpper(name), options);
  return text + std::string(manPageEnd);
}

std::string bashCompletion(const CLI::App& app) {
  std::string commandNames;
  std::string optionCases;
  std::map<std::string, std::string> choices;
  for (const CLI::App* command : commandsOf(app)) {
    commandNames += command->get_name() + ' ';
    std::string names;
    for (const CLI::Option* option : optionsOf(*command)) {
      names += option->get_name() + ' ';
      if (option->get_type_name().find('|') != std::string::npos)
        choices[option->get_name()] = replaced(option->get_type_name(), '|', " ");
    }
    optionCases += fmt::format("      {}) words='{}' ;;\n", command->get_name(), names);
  }
  std::string choiceCases;
  for (const auto& [option, words] : choices)
    choiceCases += fmt::format("      {}) words='{}' ;;\n", option, words);

  return fmt::format(R"(# shellcheck shell=bash
# Completion for gpssc. Where it has no word to offer, the shell completes a file's name.
_gpssc() {{
  local words='' typed=${{COMP_WORDS[COMP_CWORD]}}
  if ((COMP_CWORD == 1)); then
    words='{}--help --version'
  elif [[ $typed == -* ]]; then
    case ${{COMP_WORDS[1]}} in
{}    esac
  else
    case ${{COMP_WORDS[COMP_CWORD - 1]}} in
{}    esac
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$typed")
}}
complete -o default -F _gpssc gpssc
)",
                     commandNames, optionCases, choiceCases);
}

} // namespace gpssc::driver

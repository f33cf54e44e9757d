#include "cuplumb/Serve/Server.h"
#include "cuplumb/Driver/Files.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/LSP/Transport.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using json::Array;
using json::Object;

namespace cuplumb::serve {
namespace {

struct Capabilities {
  bool WatchesFiles = false;
};

bool fromJSON(const json::Value &Parameters, Capabilities &Result, json::Path) {
  const json::Value *Part = &Parameters;
  for (StringRef Key : {"capabilities", "workspace", "didChangeWatchedFiles",
                        "dynamicRegistration"})
    Part =
        Part && Part->getAsObject() ? Part->getAsObject()->get(Key) : nullptr;
  Result.WatchesFiles = Part && *Part == true;
  return true;
}

class Server {
public:
  Server(Settings Given, StringRef Pages, StringRef Version,
         lsp::MessageHandler &Handler);

  bool IsShutDown = false;

private:
  using Reply = lsp::Callback<json::Value>;

  void initialize(const Capabilities &Client, Reply Done);
  void initialized(const lsp::NoParams &);
  void shutDown(const lsp::NoParams &, Reply Done);
  void open(const lsp::DidOpenTextDocumentParams &P);
  void change(const lsp::DidChangeTextDocumentParams &P);
  void close(const lsp::DidCloseTextDocumentParams &P);
  void changeOnDisk(const lsp::NoParams &);
  void codeActions(const lsp::CodeActionParams &P, Reply Done);
  void hover(const lsp::TextDocumentPositionParams &P, Reply Done);

  void update(const lsp::URIForFile &Uri, int64_t Version, std::string Text);
  std::string uriOf(const std::string &File) const;
  json::Value diagnosticOf(const Marker &Shown) const;
  void publish();

  struct OpenName {
    /// The editor may know the file through a link.
    lsp::URIForFile Uri;
    /// Absent once it is closed.
    std::optional<int64_t> Version;
  };

  StringRef Pages, Version;
  Capabilities Client;
  lsp::OutgoingNotification<json::Value> Publish;
  lsp::OutgoingRequest<json::Value> Register;
  std::map<std::string, OpenName> Names;
  std::map<std::string, json::Value> Published;
  std::mutex Lock;
  Documents Files;
};

} // namespace

Server::Server(Settings Given, StringRef Pages, StringRef Version,
               lsp::MessageHandler &Handler)
    : Pages(Pages), Version(Version),
      Publish(Handler.outgoingNotification<json::Value>(
          "textDocument/publishDiagnostics")),
      Register(Handler.outgoingRequest<json::Value, lsp::NoParams>(
          "client/registerCapability",
          [](const json::Value &, Expected<lsp::NoParams> Result) {
            consumeError(Result.takeError());
          })),
      Files(std::move(Given), Lock, [this] { publish(); }) {
  Handler.method("initialize", this, &Server::initialize);
  Handler.method("shutdown", this, &Server::shutDown);
  Handler.method("textDocument/codeAction", this, &Server::codeActions);
  Handler.method("textDocument/hover", this, &Server::hover);
  Handler.notification("initialized", this, &Server::initialized);
  Handler.notification("textDocument/didOpen", this, &Server::open);
  Handler.notification("textDocument/didChange", this, &Server::change);
  Handler.notification("textDocument/didClose", this, &Server::close);
  Handler.notification("textDocument/didSave", this, &Server::changeOnDisk);
  Handler.notification("workspace/didChangeWatchedFiles", this,
                       &Server::changeOnDisk);
}

void Server::initialize(const Capabilities &Offered, Reply Done) {
  Client = Offered;
  Object Sync{{"openClose", true},
              {"change", int(lsp::TextDocumentSyncKind::Full)},
              {"save", true}};
  Done(Object{{"serverInfo", Object{{"name", "cuplumb"}, {"version", Version}}},
              {"capabilities", Object{{"textDocumentSync", std::move(Sync)},
                                      {"codeActionProvider", true},
                                      {"hoverProvider", true}}}});
}

void Server::initialized(const lsp::NoParams &) {
  if (!Client.WatchesFiles)
    return;
  Array Watchers;
  for (StringRef Glob :
       {"**/{.cuplumb.yaml,.cuplumb-baseline.json,compile_commands.json}",
        "**/*.{cu,cuh,c,cc,cpp,cxx,h,hh,hpp,inl}"})
    Watchers.push_back(Object{{"globPattern", Glob}});
  Object Watch{{"id", "files"},
               {"method", "workspace/didChangeWatchedFiles"},
               {"registerOptions", Object{{"watchers", std::move(Watchers)}}}};
  Register(Object{{"registrations", Array{std::move(Watch)}}}, "watch");
}

void Server::shutDown(const lsp::NoParams &, Reply Done) {
  IsShutDown = true;
  Done(nullptr);
}

void Server::update(const lsp::URIForFile &Uri, int64_t Version,
                    std::string Text) {
  std::string File = realPath(Uri.file());
  if (!sourceLanguage(File) && !isHeader(File))
    return;
  std::lock_guard Held(Lock);
  Names[File] = {Uri, Version};
  Files.update(File, std::move(Text));
}

void Server::open(const lsp::DidOpenTextDocumentParams &P) {
  update(P.textDocument.uri, P.textDocument.version, P.textDocument.text);
}

void Server::change(const lsp::DidChangeTextDocumentParams &P) {
  if (!P.contentChanges.empty())
    update(P.textDocument.uri, P.textDocument.version,
           P.contentChanges.back().text);
}

void Server::close(const lsp::DidCloseTextDocumentParams &P) {
  std::string File = realPath(P.textDocument.uri.file());
  std::lock_guard Held(Lock);
  if (auto Known = Names.find(File); Known != Names.end())
    Known->second.Version.reset();
  Files.close(File);
}

void Server::changeOnDisk(const lsp::NoParams &) {
  std::lock_guard Held(Lock);
  Files.recheckAll();
}

std::string Server::uriOf(const std::string &File) const {
  auto Known = Names.find(File);
  return (Known != Names.end() ? Known->second.Uri
                               : cantFail(lsp::URIForFile::fromFile(File)))
      .uri()
      .str();
}

static lsp::Range rangeOf(const Region &At) {
  return {lsp::Position(At.FirstLine, At.FirstUnit),
          lsp::Position(At.LastLine, At.LastUnit)};
}

/// LLVM's own struct has no code, and its JSON borrows the URIs.
json::Value Server::diagnosticOf(const Marker &Shown) const {
  Array Related;
  for (const auto &[Where, Text] : Shown.Notes)
    Related.push_back(Object{{"location", Object{{"uri", uriOf(Where.File)},
                                                 {"range", rangeOf(Where)}}},
                             {"message", Text}});
  Object Result{{"range", rangeOf(Shown.Main.Where)},
                {"severity", int(lsp::DiagnosticSeverity::Information)},
                {"source", "cuplumb"},
                {"message", Shown.Main.Text},
                {"relatedInformation", std::move(Related)}};
  if (StringRef Page = Shown.Check; Page.consume_front("cuplumb-")) {
    Result["severity"] = int(lsp::DiagnosticSeverity::Warning);
    Result["code"] = Shown.Check;
    Result["codeDescription"] =
        Object{{"href", uriOf(pathFrom(Pages, Page + ".md"))}};
  }
  return Result;
}

void Server::publish() {
  auto Shown = Files.markers().shown();
  for (const std::string &File : concat<const std::string>(
           make_first_range(Published), make_first_range(Names)))
    Shown.try_emplace(File);
  for (const auto &[File, Markers] : Shown) {
    Array Diagnostics;
    for (const Marker *Each : Markers)
      Diagnostics.push_back(diagnosticOf(*Each));
    Object New{{"uri", uriOf(File)}, {"diagnostics", std::move(Diagnostics)}};
    if (auto Known = Names.find(File);
        Known != Names.end() && Known->second.Version)
      New["version"] = *Known->second.Version;
    json::Value Message = std::move(New);
    json::Value &Last = Published.try_emplace(File, nullptr).first->second;
    if (std::exchange(Last, Message) != Message)
      Publish(Message);
  }
}

void Server::codeActions(const lsp::CodeActionParams &P, Reply Done) {
  std::lock_guard Held(Lock);
  auto Shown = Files.markers().shown();
  Array Actions;
  for (const Marker *Each : Shown[realPath(P.textDocument.uri.file())]) {
    const Region &At = Each->Main.Where;
    if (At.LastLine < P.range.start.line || At.FirstLine > P.range.end.line)
      continue;
    for (const Action &Offered : Each->Actions) {
      lsp::WorkspaceEdit Edit;
      for (const auto &[Where, Text] : Offered.Edits)
        Edit.changes[uriOf(Where.File)].push_back({rangeOf(Where), Text});
      Actions.push_back(Object{{"title", Offered.Title},
                               {"kind", lsp::CodeAction::kQuickFix},
                               {"isPreferred", Offered.IsPreferred},
                               {"diagnostics", Array{diagnosticOf(*Each)}},
                               {"edit", Edit}});
    }
  }
  Done(std::move(Actions));
}

/// As plain text, since names and types would pass for markup.
static json::Value hoverOf(ArrayRef<Marker> Descriptions) {
  constexpr size_t MaxShown = 4;
  if (Descriptions.empty())
    return nullptr;
  std::string Text;
  for (const Marker &Each : Descriptions.take_front(MaxShown)) {
    Text += (Text.empty() ? "cuplumb: " : "\nor ") + Each.Main.Text;
    for (const auto &[Where, Step] : Each.Notes)
      Text += formatv("\n  {0}:{1}: {2}",
                      json::fixUTF8(sys::path::filename(Where.File)),
                      Where.FirstLine + 1, Step);
  }
  if (Descriptions.size() > MaxShown)
    Text += formatv("\nand {0} more", Descriptions.size() - MaxShown);
  return Object{
      {"contents", lsp::MarkupContent{lsp::MarkupKind::PlainText, Text}}};
}

void Server::hover(const lsp::TextDocumentPositionParams &P, Reply Done) {
  std::lock_guard Held(Lock);
  Files.describe(
      {realPath(P.textDocument.uri.file()), P.position.line,
       P.position.character},
      [Done = std::move(Done)](Expected<Answer> Found) mutable {
        // The file's own marker says what is wrong with it.
        Done(hoverOf(
            expectedToOptional(std::move(Found)).value_or(Answer()).Markers));
      });
}

bool runServer(Settings Given, StringRef Pages, StringRef Version) {
  lsp::JSONTransport Transport(stdin, outs());
  lsp::MessageHandler Handler(Transport);
  Server Serving(std::move(Given), Pages, Version, Handler);
  return !errorToBool(Transport.run(Handler)) && Serving.IsShutDown;
}

} // namespace cuplumb::serve

#include "cuplumb/Driver/Parsing/StoredBodies.h"
#include "clang/AST/Decl.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Serialization/ASTReader.h"
#include "llvm/Bitstream/BitstreamWriter.h"
#include "llvm/Support/LEB128.h"

using namespace clang;

namespace cuplumb {

char StoredBodies::ID = 0;

static constexpr unsigned BlobRecord = serialization::FIRST_EXTENSION_RECORD_ID;

// A body is a count, then for each token its kind, the flags that the parser
// needs, the distance from the previous location, and the start of its word or
// else its length. All are LEB128. Distances hold wherever a header is loaded.
enum : unsigned { IsWord = 1, IsSpaced = 2, IsDirty = 4, HasSuffix = 8 };
static constexpr unsigned FlagBits = 4;
static constexpr std::pair<unsigned, Token::TokenFlags> KeptFlags[] = {
    {IsSpaced, Token::LeadingSpace},
    {IsDirty, Token::NeedsCleaning},
    {HasSuffix, Token::HasUDSuffix}};

static void append(std::string &Bytes, int64_t Number) {
  uint8_t Buffer[10];
  Bytes.append(Buffer, Buffer + llvm::encodeSLEB128(Number, Buffer));
}

void StoredBodies::store(const FunctionDecl &F, ArrayRef<Token> Body) {
  uint32_t Previous = F.getLocation().getRawEncoding();
  Starts[Previous] = Tokens.size();
  append(Tokens, int64_t(Body.size()));
  for (const Token &T : Body) {
    const IdentifierInfo *Word = T.getIdentifierInfo();
    unsigned Head = T.getKind() << FlagBits | (Word ? IsWord : 0);
    for (auto [Bit, Flag] : KeptFlags)
      Head |= T.getFlag(Flag) ? Bit : 0;
    append(Tokens, Head);
    uint32_t At = T.getLocation().getRawEncoding();
    append(Tokens, int32_t(At - std::exchange(Previous, At)));
    if (!Word) {
      append(Tokens, T.getLength());
      continue;
    }
    auto [Known, IsNew] = WordStarts.try_emplace(Word, Words.size());
    if (IsNew)
      Words.append(Word->getNameStart(), Word->getLength() + 1);
    append(Tokens, Known->second);
  }
}

static void decode(const char *Bytes, StringRef Words, SourceLocation Name,
                   Preprocessor &PP, SmallVectorImpl<Token> &Body) {
  const auto *Cursor = reinterpret_cast<const uint8_t *>(Bytes);
  auto Next = [&] { return llvm::decodeSLEB128AndInc(Cursor, nullptr); };
  uint32_t At = Name.getRawEncoding();
  for (int64_t Count = Next(); Count > 0; --Count) {
    Token &T = Body.emplace_back();
    T.startToken();
    int64_t Head = Next();
    T.setKind(tok::TokenKind(Head >> FlagBits));
    for (auto [Bit, Flag] : KeptFlags)
      T.setFlagValue(Flag, Head & Bit);
    At += uint32_t(Next());
    T.setLocation(SourceLocation::getFromRawEncoding(At));
    if (Head & IsWord)
      T.setIdentifierInfo(
          PP.getIdentifierInfo(Words.substr(Next()).split('\0').first));
    T.setLength(Head & IsWord ? T.getIdentifierInfo()->getLength() : Next());
  }
}

void StoredBodies::load(const FunctionDecl &F, Preprocessor &PP,
                        SmallVectorImpl<Token> &Body) const {
  SourceLocation Name = F.getLocation();
  if (auto Own = Starts.find(Name.getRawEncoding()); Own != Starts.end())
    return decode(&Tokens[Own->second], Words, Name, PP, Body);
  for (const Table &Each : Loaded) {
    // As ASTReader::TranslateSourceLocation, backwards.
    uint32_t Key =
        Name.getRawEncoding() - (Each.Header->SLocEntryBaseOffset - 2);
    ArrayRef<Entry> Entries(
        reinterpret_cast<const Entry *>(Each.Entries.data()),
        Each.Entries.size() / sizeof(Entry));
    const Entry *Found = llvm::partition_point(
        Entries, [&](const Entry &E) { return E.Name < Key; });
    if (Found != Entries.end() && Found->Name == Key)
      return decode(Each.Tokens.data() + Found->Start, Each.Words, Name, PP,
                    Body);
  }
  // A full parse then takes the place of this job.
  llvm::report_fatal_error("a function body was not stored");
}

class StoredBodies::Writer : public ModuleFileExtensionWriter {
public:
  explicit Writer(StoredBodies &Source)
      : ModuleFileExtensionWriter(&Source), Source(Source) {}

  void writeExtensionContents(Sema &, llvm::BitstreamWriter &Stream) override {
    auto Shape = std::make_shared<llvm::BitCodeAbbrev>();
    Shape->Add(llvm::BitCodeAbbrevOp(BlobRecord));
    Shape->Add(llvm::BitCodeAbbrevOp(llvm::BitCodeAbbrevOp::Fixed, 1));
    Shape->Add(llvm::BitCodeAbbrevOp(llvm::BitCodeAbbrevOp::Blob));
    unsigned Abbreviation = Stream.EmitAbbrev(std::move(Shape));
    std::vector<Entry> Entries(Source.Starts.size());
    for (auto [To, From] : llvm::zip_equal(Entries, Source.Starts))
      std::tie(To.Name, To.Start) = std::pair(From.first, From.second);
    llvm::sort(Entries, [](Entry A, Entry B) { return A.Name < B.Name; });
    const uint64_t Record[] = {BlobRecord, Source.HasOpenTemplates};
    for (StringRef Blob :
         {StringRef(reinterpret_cast<const char *>(Entries.data()),
                    Entries.size() * sizeof(Entry)),
          StringRef(Source.Tokens), StringRef(Source.Words)})
      Stream.EmitRecordWithBlob(Abbreviation, Record, Blob);
  }

private:
  const StoredBodies &Source;
};

std::unique_ptr<ModuleFileExtensionWriter>
StoredBodies::createExtensionWriter(ASTWriter &) {
  return std::make_unique<Writer>(*this);
}

std::unique_ptr<ModuleFileExtensionReader> StoredBodies::createExtensionReader(
    const ModuleFileExtensionMetadata &, ASTReader &,
    serialization::ModuleFile &Header, const llvm::BitstreamCursor &Start) {
  // The header's digest has been checked.
  llvm::BitstreamCursor Stream = Start;
  Table &New = Loaded.emplace_back(Table{&Header});
  for (StringRef *Blob : {&New.Entries, &New.Tokens, &New.Words}) {
    SmallVector<uint64_t, 1> Record;
    cantFail(Stream.readRecord(cantFail(Stream.advance()).ID, Record, Blob));
    HasOpenTemplates |= Record[0];
  }
  return nullptr;
}

} // namespace cuplumb

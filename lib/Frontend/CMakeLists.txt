cuplumb_library(cuplumbFrontend
  AlignmentFixes.cpp
  Calls.cpp
  Constants.cpp
  Contents.cpp
  Declarations.cpp
  Definitions.cpp
  Expressions.cpp
  Frontend.cpp
  Functions.cpp
  Initializers.cpp
  Instantiation.cpp
  Jumps.cpp
  Lowering.cpp
  Names.cpp
  Observation.cpp
  Places.cpp
  Sites.cpp
  Statements.cpp
  Types.cpp
  DEPENDS cuplumbIR
  PRECOMPILE
    <clang/AST/ASTContext.h> <clang/AST/Attr.h> <clang/AST/DeclTemplate.h>
    <clang/AST/ExprCXX.h> <clang/AST/StmtCXX.h> <clang/Basic/SourceManager.h>
    <clang/Lex/Lexer.h> <llvm/ADT/SetVector.h> <map> <variant>
)

#include "cuplumb/Run/Access.h"
#include <gmock/gmock.h>

using namespace cuplumb::fault;
using namespace cuplumb::target;
using namespace llvm;

namespace {

/// In a listing, ">" marks the instruction at fault and "." the next to run.
struct Decode : testing::Test {
  Decode() {
    F.Kind = Exception::Misaligned;
    F.Architecture = 90;
    F.ParameterOffset = 0x210;
    // A pointer 4 bytes short of a carry into its high half.
    F.Parameters = StringRef("\xfc\xff\xff\xff\x00\x7f\x00\x00", 8);
    F.UniformRegisters.resize(8);
    addLane({});
  }

  void addLane(std::vector<uint32_t> Registers) {
    Registers.resize(16);
    F.Lanes.push_back({{static_cast<uint32_t>(F.Lanes.size()), 0, 0}});
    F.Lanes.back().Registers = std::move(Registers);
    F.Lanes.back().Predicates = {0, 1};
  }

  void set(std::vector<uint32_t> Registers) {
    F.Lanes.clear();
    addLane(std::move(Registers));
  }

  std::optional<Access> decode(ArrayRef<StringRef> Lines) {
    Listing Code;
    size_t At = 0, Next = Lines.size();
    for (StringRef Line : Lines) {
      if (Line.consume_front("> "))
        At = Code.size();
      if (Line.consume_front(". "))
        Next = Code.size();
      Code.emplace_back(Line);
    }
    Code.emplace_back("EXIT");
    F.PC = 0x1000 + At * InstructionSize;
    for (Lane &L : F.Lanes)
      L.PC = 0x1000 + Next * InstructionSize;
    return decodeAccess(Code, At, F,
                        [](uint64_t Address) { return Address < 0x100; });
  }

  std::optional<uint64_t> address(ArrayRef<StringRef> Lines) {
    return decode(Lines)->Address;
  }

  Fault F;
};

} // namespace

TEST_F(Decode, KnowsWidthsWaysAndSpaces) {
  auto Need = [&](StringRef Line) {
    Requirement R = decode(Line)->Need;
    return std::tuple(R.Alignment, R.Way, R.Memory);
  };
  EXPECT_EQ(Need("LDG.E.LTC128B.U16 R0, desc[UR4][R2.64]"),
            std::tuple(2, Direction::Read, Space::Global));
  EXPECT_EQ(Need("STL.128 [R1+0x4], R4"),
            std::tuple(16, Direction::Write, Space::Local));
  EXPECT_EQ(Need("ATOM.E.ADD.F16x2.RN P0, RZ, [R2.64], R5"),
            std::tuple(4, Direction::Update, Space::Generic));
  EXPECT_EQ(Need("LDSM.16.M88.4 R4, [R2]"),
            std::tuple(16, Direction::Read, Space::Shared));
  EXPECT_FALSE(decode({"UTMALDG.2D [UR8], [UR4]"}));
}

TEST_F(Decode, SumsTheTermsOfAnAddress) {
  set({0, 0, 0x10, 0x7f00});
  F.UniformRegisters = {0, 0, 0, 0, 0x401, 0x7e00};
  EXPECT_EQ(address({"STG.E desc[UR4][R2.64+-0x2], R5"}), 0x7f000000000eU);
  EXPECT_EQ(address({"STG.E.SYS [R2+0x1], R5"}), 0x7f0000000011U);
  EXPECT_EQ(address({"STG.E [R2.U32+UR4], R5"}), 0x7e0000000411U);
  EXPECT_EQ(address({"STS [R2.X4+UR4], R5"}), 0x441U);
}

TEST_F(Decode, BlamesALaneThatRanItWithABadAddress) {
  set({0, 0, 8});
  addLane({0, 0, 9});
  addLane({0, 0, 10});
  F.Lanes[2].Predicates[0] = true;
  EXPECT_EQ(decode({"STS [R2], R5"})->Lane, 1U);
  EXPECT_EQ(decode({"@P0 STS [R2], R5"})->Lane, 2U);
  F.Kind = Exception::IllegalAddress;
  EXPECT_EQ(decode({"STG.E [R2.64+0xf6], R5"})->Lane, 2U);
  EXPECT_EQ(address({"STG.E [R2.64], R5"}), 8U);
}

TEST_F(Decode, BlamesTheBadOperandOfACopy) {
  StringRef Copy = "LDGSTS.E.128 [R0], desc[UR4][R2.64]";
  set({4, 0, 16});
  EXPECT_EQ(decode(Copy)->Need.Memory, Space::Shared);
  set({16, 0, 4});
  EXPECT_EQ(decode(Copy)->Need.Memory, Space::Global);
}

TEST_F(Decode, ComputesAnAddressThatTheLoadOverwrote) {
  F.Lanes[0].Thread = {3, 0, 0};
  EXPECT_EQ(address({"S2R R2, SR_TID.X", "LDC.64 R4, c[0x0][0x210]",
                     "IMAD.WIDE R2, R2, 0x10, R4",
                     "> LDG.E.128 R0, desc[UR4][R2.64]", "CS2R R4, SRZ"}),
            0x7f010000002cU);
  set({0, 0, 0, 0, 0, 0, 5});
  EXPECT_EQ(
      address({"ULDC.64 UR4, c[0x0][0x210]", "SHF.R.S32.HI R3, RZ, 0x1f, R6",
               "LOP3.LUT R2, R6, 0x6, RZ, 0x3c, !PT",
               "LEA R0, P0, R2, UR4, 0x4", "LEA.HI.X R1, R2, UR5, R3, 0x4, P0",
               "> LDG.E.128 R0, desc[UR6][R0.64]", "UMOV UR4, URZ",
               "UMOV UR5, URZ"}),
      0x7f010000002cU);
}

TEST_F(Decode, UndoesTheStepOfALoop) {
  set({0, 0, 0x0c, 0x7f01, 0x10});
  EXPECT_EQ(address({"> STG.E.128 [R2.64], R8", "IADD3 R2, P0, R2, R4, RZ",
                     "IMAD.X R3, RZ, RZ, R3, P0", "@P1 BRA 0x0"}),
            0x7f00fffffffcU);
  EXPECT_EQ(address({"> STG.E.128 [R2.64], R8", "IMAD.WIDE R2, R4, 0x1, R2"}),
            0x7f00fffffffcU);
}

TEST_F(Decode, FollowsOnlyThePathsToWhereTheWarpIs) {
  set({0, 0, 1});
  EXPECT_EQ(address({"> STS [R2], R5", "@P0 BRA 0x40", "MOV R2, R7", "EXIT"}),
            1U);
  EXPECT_EQ(address({". NOP", "> STS [R2], R5", "@P0 BRA 0x0", "MOV R2, R7"}),
            1U);
  EXPECT_FALSE(address({"> STS [R2], R5", "@P0 BRA 0x30", "MOV R2, R7"}));
}

TEST_F(Decode, DoesNotGuess) {
  StringRef Load = "> LDS R2, [R2+0x1]";
  EXPECT_EQ(address({"MOV R2, 0x8", Load}), 9U);
  EXPECT_FALSE(address({"LDS R2, [R0]", Load}));
  EXPECT_FALSE(address({"@P1 MOV R2, 0x8", Load}));
  EXPECT_FALSE(address({"MOV R2, 0x8", Load, ". NOP", "BRA 0x10"}));
  EXPECT_FALSE(address({"> STS [R2+0x1], R5", "IMAD R2, R2, 0x4, R6"}));
}

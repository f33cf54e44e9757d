// Jacobi iteration on a sparse system. The matrix and all vectors are cut from
// one workspace.

#include "harness.cuh"

struct System {
  int Rows;
  int *RowStarts, *Columns;
  /// The entries off the diagonal, which is all ones.
  double *Entries;
  double *RightSide, *Solution, *Scratch;
};

/// The bytes that an array takes in the workspace.
template <typename T> static size_t sectionSize(size_t Count) {
#ifdef BUG_UNROUNDED
  // Whether the doubles are aligned now depends on the matrix.
  return Count * sizeof(T);
#else
  return (Count * sizeof(T) + 15) / 16 * 16;
#endif
}

static size_t workspaceSize(int Rows, int Nonzeros) {
  return sectionSize<int>(Rows + 1) + sectionSize<int>(Nonzeros) +
         sectionSize<double>(Nonzeros) + 3 * sectionSize<double>(Rows);
}

template <typename T> static T *take(char *&Next, size_t Count) {
  // BUG_UNROUNDED: misaligned-access, byte-cast
  T *Section = reinterpret_cast<T *>(Next);
  Next += sectionSize<T>(Count);
  return Section;
}

static System carve(char *Workspace, int Rows, int Nonzeros) {
  System Result;
  Result.Rows = Rows;
  Result.RowStarts = take<int>(Workspace, Rows + 1);
  Result.Columns = take<int>(Workspace, Nonzeros);
  Result.Entries = take<double>(Workspace, Nonzeros);
  Result.RightSide = take<double>(Workspace, Rows);
  Result.Solution = take<double>(Workspace, Rows);
  Result.Scratch = take<double>(Workspace, Rows);
  return Result;
}

__global__ void relax(System Problem, const double *Old, double *New) {
  int Row = blockIdx.x * blockDim.x + threadIdx.x;
  if (Row >= Problem.Rows)
    return;
  // BUG_UNROUNDED: misaligned-access, assert
  double Sum = Problem.RightSide[Row];
  for (int I = Problem.RowStarts[Row]; I < Problem.RowStarts[Row + 1]; ++I)
    Sum -= Problem.Entries[I] * Old[Problem.Columns[I]];
  New[Row] = Sum;
}

template <typename T> static void upload(T *To, const std::vector<T> &From) {
  check(cudaMemcpy(To, From.data(), From.size() * sizeof(T),
                   cudaMemcpyHostToDevice));
}

int main(int Argc, char **Argv) {
  Harness Test(Argc, Argv);
  constexpr int Side = 1000, Rows = Side * Side, Threads = 256;
  std::vector<double> Expected = randomValues(Rows, 1.0, 1);
  std::vector<double> RightSide = Expected, Entries;
  std::vector<int> RowStarts = {0}, Columns;
  for (int Row = 0; Row < Rows; ++Row) {
    for (int Column : {Row - Side, Row - 1, Row + 1, Row + Side}) {
      if (Column < 0 || Column >= Rows)
        continue;
      Columns.push_back(Column);
      Entries.push_back(-0.125);
      RightSide[Row] += Entries.back() * Expected[Column];
    }
    RowStarts.push_back(Columns.size());
  }

  DeviceArray<char> Workspace(workspaceSize(Rows, Columns.size()));
  System Problem = carve(Workspace.data(), Rows, Columns.size());
  upload(Problem.RowStarts, RowStarts);
  upload(Problem.Columns, Columns);
  upload(Problem.Entries, Entries);
  upload(Problem.RightSide, RightSide);

  Test.run([&] {
    check(cudaMemsetAsync(Problem.Solution, 0, Rows * sizeof(double)));
    unsigned Blocks = divideCeil(Rows, Threads);
    for (int Sweep = 0; Sweep < 8; ++Sweep) {
      relax<<<Blocks, Threads>>>(Problem, Problem.Solution, Problem.Scratch);
      relax<<<Blocks, Threads>>>(Problem, Problem.Scratch, Problem.Solution);
    }
  });

  std::vector<double> Solution(Rows);
  check(cudaMemcpy(Solution.data(), Problem.Solution, Rows * sizeof(double),
                   cudaMemcpyDeviceToHost));
  return Test.finish(Solution, std::equal(Solution.begin(), Solution.end(),
                                          Expected.begin(), isClose));
}

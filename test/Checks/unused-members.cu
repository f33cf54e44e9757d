// A member that nothing calls is instantiated after the parse, whatever it holds.
// RUN: not cuplumb check --no-cache %s -- 2>&1 | FileCheck %s
// RUN: rm -rf %t && not cuplumb check --cache-dir=%t %s -- 2>&1 | FileCheck %s

template <class T>
struct Table {
  T rows[2];
  Table() {}

  int unused() const {
    short pair[2] = {};
    for (const T &row : rows)
      pair[0] += __builtin_popcount(row);
    return *reinterpret_cast<int *>(pair);
    // CHECK: :[[@LINE-1]]:13: warning: {{.*}} [cuplumb-underaligned-object]
  }
};

Table<int> table;
// CHECK: 1 finding{{.*}} in 1 file (

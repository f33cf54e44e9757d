struct Grid {
  double *host, *device;
  int cells;
  void allocate();
  void upload();
};

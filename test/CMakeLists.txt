find_path(CUPLUMB_TEST_CUDA bin/nvcc HINTS ENV CUDA_HOME PATHS /usr/local/cuda
          DOC "The CUDA toolkit that the tests use" REQUIRED)

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
add_subdirectory(Unit)

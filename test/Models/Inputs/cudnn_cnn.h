// Stands in for cuDNN, whose rule goes by the names of headers and parameters.

#pragma once
extern "C" int cudnnReduce(void *workSpace);

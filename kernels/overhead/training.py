"""Times a step of training a network so small that launches are all its cost."""

import statistics
import sys
import time

import torch  # type: ignore[import-not-found, unused-ignore]

WIDTH = 256


def main() -> None:
    layers = [(torch.nn.Linear(WIDTH, WIDTH), torch.nn.ReLU()) for _ in range(4)]
    model = torch.nn.Sequential(*(part for layer in layers for part in layer)).cuda()
    optimizer = torch.optim.Adam(model.parameters())
    data = torch.randn(64, WIDTH, device="cuda")
    times = []
    for _ in range(int(sys.argv[2]) + 1):
        start = time.perf_counter()
        for _ in range(10):
            optimizer.zero_grad()
            torch.nn.functional.mse_loss(model(data), data).backward()
            optimizer.step()
        torch.cuda.synchronize()
        times.append((time.perf_counter() - start) * 100)
    print(f"milliseconds {statistics.median(times[1:]):.5f}")


main()

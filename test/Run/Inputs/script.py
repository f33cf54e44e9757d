import ctypes
import sys
import threading

# ctypes lets go of the interpreter's lock for a call, as PyTorch does.
library = ctypes.CDLL(sys.argv[1])


def größe(stride):
    yield library.launch(stride)


def work():
    # Code that is compiled anew tends to get the same address.
    for name, stride in [("first.py", 784), ("later.py", 785), ("after.py", 784)]:
        exec(compile(f"list(größe({stride}))", name, "exec"))


thread = threading.Thread(target=work)
thread.start()
thread.join()
library.finish()

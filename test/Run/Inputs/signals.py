"""A program must not be able to tell by its signals that `cuplumb run` is there."""

import os
import pty
import signal
import subprocess
import sys
import time

RUN = ["cuplumb", "run", sys.executable, "-uc"]
COUNT = """
import signal, sys
wanted = {signal.SIGINT, signal.SIGTERM, signal.SIGUSR1}
signal.pthread_sigmask(signal.SIG_BLOCK, wanted)
print("ready")
while (number := signal.sigwait(wanted)) != signal.SIGTERM:
    print("got", int(number))
sys.exit(7)
"""

for number in (signal.SIGSEGV, signal.SIGABRT, signal.SIGKILL, signal.SIGTERM):
    done = subprocess.run([*RUN, f"import os; os.kill(os.getpid(), {number:d})"])
    assert done.returncode == -number

with subprocess.Popen([*RUN, COUNT], stdout=subprocess.PIPE) as child:
    assert child.stdout.readline() == b"ready\n"
    child.send_signal(signal.SIGUSR1)
    assert child.stdout.readline() == b"got 10\n"
    child.terminate()
    assert child.wait() == 7

# The program holds the pipe open for as long as it lives.
with subprocess.Popen([*RUN, COUNT], stdout=subprocess.PIPE) as child:
    child.stdout.readline()
    child.kill()
    assert child.stdout.read() == b""

# Ctrl-C reaches both processes, and must not be passed on as well.
process, terminal = pty.fork()
if process == 0:
    os.execvp("cuplumb", [*RUN, COUNT])
with os.fdopen(terminal, "r+b", buffering=0) as screen:
    screen.readline()
    os.kill(process, signal.SIGSTOP)
    screen.write(b"\x03")
    assert b"got 2" in screen.readline()
    os.kill(process, signal.SIGCONT)
    time.sleep(0.2)
    os.kill(process, signal.SIGUSR1)
    assert b"got 10" in screen.readline()
    os.kill(process, signal.SIGTERM)
    assert os.waitstatus_to_exitcode(os.waitpid(process, 0)[1]) == 7

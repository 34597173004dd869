"""Running student code in another process.

Trusted side: kernel.py, session.py, and the two ways to start a worker, forked.py and spawned.py.
Student's side: zygote.py, guards.py, worker.py and what they import. They import no answer.
"""

"""`summary` and `standings` find the numbers, `sections` words them and `formats` prints them.

Nothing here imports a task: each task adds its own sections through `TaskReport`.
"""

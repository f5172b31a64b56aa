"""What is inside a benchmark: its coverage, its flawed questions, and a worked example of building one."""

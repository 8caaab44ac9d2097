"""Run submitted code in a confined child process, under a deadline."""

"""`python -m gdlab`."""

from gdlab.cli import main

main(prog_name="gdlab")

"""Find each student's files, and reduce a notebook to the statements its exercises need."""

"""Mark one student, or a whole class."""

"""Results in every form that people and platforms read."""

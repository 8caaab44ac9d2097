"""Explorables: one frame, and a module of pictures for each lesson."""

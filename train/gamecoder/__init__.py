"""Launches one step of GameCoder's training. `opengame train` decides what to run, and scores the results."""

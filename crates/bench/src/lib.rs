//! OpenGame-Bench: tasks, generators, scores and reports.

//! GameCoder: training data, rewards, and the launch of each stage.

//! `opengame train`.
